PACKAGES = ["@github/copilot"]
SWEEPS={}
