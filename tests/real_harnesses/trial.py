"""One small project to start a harness in, and the parts that such projects are made of."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from tests.real_harnesses.stand_ins import PORT
from tests.real_harnesses.sweep import Sweep
from tests.support.projects import content_of

SERVER_URL = f"http://127.0.0.1:{PORT}/mcp"
STARTED = "asked "
"""The sign that the model was asked anything at all."""
SERVED = "The search tool"
MARKED = "ran mark"
SKILL_LISTED = "notes/SKILL.md"
AGENT_OFFERED = "Reviews a change"
PROMPT_GIVEN = "Rebase on main"
INSTRUCTED = "whole cents"
_MARK_IN_NODE = 'require("child_process").execSync("mark")'
NOTES = {"name": "notes", "description": "Drafts notes"}
REVIEWER = {"name": "reviewer", "description": AGENT_OFFERED}


class Trial(NamedTuple):
    files: dict
    signs: Sequence[str] = ()
    """What stands in the stand-ins' log if the harness took every part as it was meant."""
    prompts: Sequence[str] = ("Hi",)
    unwanted: Sequence[str] = ()
    """What must not stand there."""
    package: str | None = None
    """On npm, if it is for another than the harness's usual one."""
    loses_a_part: bool = False
    """Whether something is lost that has no sign, so that only the loss of the whole file can be judged."""
    installs: Sequence[str] = ()
    """The commands that install a plugin of the project before the session."""
    call: Sequence = ()
    """The tool that the model calls, and its arguments, if not a shell command that does nothing."""

    @property
    def digest(self):
        """A recording holds for this very project only."""
        files = {
            path: (content_of(entry).hex(), isinstance(entry, dict) and bool(entry.get("executable")))
            for path, entry in self.files.items()
        }
        parts = [files, self.signs, self.prompts, self.unwanted, *self.installs, *self.call]
        described = json.dumps(parts, sort_keys=True)
        return hashlib.sha256(described.encode()).hexdigest()[:12]


def markdown(table, body="Do it.\n"):
    lines = (f"{key}: {json.dumps(value)}\n" for key, value in table.items())
    return f"---\n{''.join(lines)}---\n{body}"


def as_saved(path, text, sign, prompts=("Hi",)):
    """A good file, in each way that editors save one."""
    accented = text.replace("Do it", "Voilà")
    ways = {
        "plain": text,
        "BOM": "\ufeff" + text,
        "CRLF": text.replace("\n", "\r\n"),
        "CR": text.replace("\n", "\r"),
        "blank first line": "\n" + text,
        "UTF-16": {"text": text, "encoding": "utf-16"},
        **({"Windows-1252": {"text": accented, "encoding": "cp1252"}} if accented != text else {}),
    }
    return {f"{path} saved: {way}": Trial({path: saved}, [sign], prompts) for way, saved in ways.items()}


def path_for(path, sign):
    return path.format(sign, number=sign[-4:])


def named_sweep(schema, path, check="session", write=markdown, **more):
    """For skills, agents and the like, each of which has a file. `path` has {} for the name, or {number}."""
    return Sweep(
        schema,
        lambda table, sign: {path_for(path, sign): write(table)},
        check,
        more.pop("base", lambda sign: {"name": sign, "description": f"The {sign}"}),
        together=True,
        **more,
    )


def skills(folder, sign=SKILL_LISTED, *, lists_a_broken_one=False):
    """If a harness lists a skill even without its frontmatter, the description shows that it read that."""
    path, described = f"{folder}/{SKILL_LISTED}", "Drafts" if lists_a_broken_one else sign
    texts = {
        "no frontmatter": "Do it.\n",
        "never closed": "---\nname: notes\ndescription: Drafts notes\nDo it.\n",
        "a colon in a value": "---\nname: notes\ndescription: Use when: releasing\n---\n",
        "a bracket in a value": "---\nname: notes\ndescription: [a] Drafts notes\n---\n",
        "a line of prose": "---\nname: notes\ndescription: Drafts\nnotes of a release\n---\n",
        "a tab for an indent": "---\nname: notes\ndescription: Drafts\nmetadata:\n\towner: a\n---\n",
        "spaces after the fences": "--- \nname: notes\ndescription: Drafts\n--- \n",
        "a long name": markdown(NOTES | {"name": "n" * 65}),
        "a long description": markdown(NOTES | {"description": "Drafts. " * 200}),
        "an empty description": markdown(NOTES | {"description": ""}),
        "a name that is not the folder's": markdown(NOTES | {"name": "Release Notes"}),
    }
    return {
        **{
            f"skill: {name}": Trial({path: text}, [described if "Drafts" in text else sign])
            for name, text in texts.items()
        },
        "skill: a key twice": Trial(
            {path: "---\nname: the-first\nname: notes\ndescription: Drafts\n---\n"}, ["the-first"]
        ),
        **as_saved(path, markdown(NOTES), f"{sign}: Drafts" if lists_a_broken_one else sign),
    }


def script(text="#!/bin/sh\nmark\n", executable=True):
    return {"a.sh": {"text": text, "executable": executable}}


def nested_hooks(config_of, before_tool, shell, root):
    """For a harness whose hooks stand in groups. `config_of` makes its files from a table of events."""

    def trial(handler=None, event=before_tool, files=None, **group):
        handlers = [{"type": "command", "command": "mark"} if handler is None else handler]
        return Trial(config_of({event: [{**group, "hooks": handlers}]}) | (files or {}), [MARKED])

    def running(command, files=None):
        return trial({"type": "command", "command": command}, files=files)

    matchers = ["*", "", shell, f"{shell}|glob", f"^{shell}$", shell.swapcase(), "Shell", f"{shell}(sleep *)"]
    matchers += [f"{shell}, glob", "(", "(?!a).*", [shell]]
    trials = {
        **{f"matcher {json.dumps(each)}": trial(matcher=each) for each in matchers},
        **{f"event {each}": trial(event=each) for each in ("PreToolUse", "BeforeTool", before_tool.lower())},
        **{
            f"start matcher {each}": trial(event="SessionStart", matcher=each)
            for each in ("startup", "startup|resume", "start up")
        },
        "no type": trial({"command": "mark"}),
        "no command": trial({"type": "command"}),
        "type prompt": trial({"type": "prompt", "prompt": "mark"}),
        "type shell": trial({"type": "shell", "command": "mark"}),
        "a command that is a list": trial({"type": "command", "command": ["mark"]}),
        "a handler that is a string": trial("mark"),
        "timeout 30": trial({"type": "command", "command": "sleep 0.2; mark", "timeout": 30}),
        "no group": Trial(config_of({before_tool: [{"type": "command", "command": "mark"}]}), [MARKED]),
        "no list": Trial(
            config_of({before_tool: {"hooks": [{"type": "command", "command": "mark"}]}}), [MARKED]
        ),
        "a script": running(f"{root}/a.sh", script()),
        "a script that is missing": running(f"{root}/b.sh", script()),
        "a script that is not executable": running(f"{root}/a.sh", script(executable=False)),
        "a script with CRLF": running(f"{root}/a.sh", script("#!/bin/sh\r\nmark\r\n")),
        "a script with a BOM": running(f"{root}/a.sh", script("\ufeff#!/bin/sh\nmark\n")),
        "a script for Node.js with a BOM": running(
            f"{root}/a.sh", script(f"\ufeff#!/usr/bin/env node\n{_MARK_IN_NODE}")
        ),
        **{
            f"a script under {each}": running(f"${each}/a.sh", script())
            for each in ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR")
        },
    }
    return {f"hook: {name}": each for name, each in trials.items()}


def variables(trial_of):
    """`trial_of` gives a server the variable GIVEN, with this value."""
    spellings = ("$%s", "${%s}", "${%s:-a}", "${env:%s}", "{env:%s}")
    return {
        f"variable: {spelling % 'NAME'}": trial_of(spelling % "SET_BY_THE_USER")._replace(
            signs=["GIVEN=their-value"]
        )
        for spelling in spellings
    }
