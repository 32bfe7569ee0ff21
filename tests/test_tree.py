"""The tree that the library builds from a mapping. The other trees are compared in `cases/tree_checks.py`."""

from harness_lint.tree.tree import Tree


def test_a_tree_in_memory_knows_nothing_of_git():
    tree = Tree.of({"a.sh": "true\n"})
    assert tree.get("a.sh").text == "true\n"
    answers = (tree.is_tracked, tree.is_executable, tree.has_lf_in_git, tree.get_left_out, tree.get_from_git)
    assert not any(answer("a.sh") for answer in answers)
    assert tree.left_out == set()


def test_a_tree_in_memory_has_no_links():
    tree = Tree.of({"a.md": "A"})
    for path in ("a.md", "missing.md"):
        assert (tree.link_target(path), tree.real_path(path)) == (None, path)


def test_an_overlay_leaves_its_base_unchanged():
    base = Tree.of({"a.md": "A", "docs/b.md": "B"})
    changed = base.with_files({"a.md": "New", "c.md": "C"}, without=("docs/",))
    assert {path: changed.get(path).text for path in changed.paths} == {"a.md": "New", "c.md": "C"}
    assert {path: base.get(path).text for path in base.paths} == {"a.md": "A", "docs/b.md": "B"}
