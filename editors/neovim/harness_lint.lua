-- For Neovim 0.11 or later. Copy this to ~/.config/nvim/lsp/, and add to init.lua:
--   vim.lsp.enable("harness_lint")
return {
  cmd = { "harness-lint", "--command", "lsp" },
  -- With no `filetypes`, it is asked about every file: a hook's script can be in any language.
  root_markers = { ".git" },
}
