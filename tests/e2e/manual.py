"""Reads the manual's examples, and runs its commands as a reader would."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

from support import BUILD, PATIENCE, ROOT, listening, running

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
BUILD_PATIENCE = 900


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def broken_links(page):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors(target))

    return [link for link in re.findall(r"\]\((?!https:)(.+?)\)", prose(page)) if not leads_somewhere(link)]


def commands(page):
    """Each command, with the output that is shown under it."""
    return [
        each.partition("\n")[::2]
        for block in blocks(page, "console")
        for each in re.split(r"^\$ ", block, flags=re.M)[1:]
    ]


def steady(text):
    """Without what depends on the machine's speed."""
    return re.sub(r"^.*( games in |Solved in | answers a second|would take ).*$", r"\1", text, flags=re.M)


def shows(shown, output):
    """A line of three dots stands for any lines."""
    return re.fullmatch(".*".join(map(re.escape, steady(shown).split("...\n"))), steady(output), re.S)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def install(prefix):
    subprocess.run(
        ["cmake", "--install", BUILD, "--prefix", prefix], check=True, capture_output=True, timeout=PATIENCE
    )


class Reader(ExitStack):
    """Someone with dicegame installed, in a folder with copies of the scenarios and examples."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        prefix = folder / "prefix"
        install(prefix)
        for part in ["scenarios", "examples"]:
            shutil.copytree(prefix / "share/dicegame" / part, folder / part)
        self.settings = [
            f"PATH={prefix}/bin:{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
            f"PYTHONPATH={prefix}/share/dicegame/python",
            f"CMAKE_PREFIX_PATH={prefix}",
            f"DICEGAME_BUILD={BUILD}",
        ]
        self.stand_ins = {"/tmp/": f"{folder}/", ":4242": f":{free_port()}", "tools/run": f"{ROOT}/tools/run"}

    def run(self, command):
        for written, here in self.stand_ins.items():
            command = command.replace(written, here)
        shell = ["-C", self.folder, *self.settings, "bash", "-o", "pipefail", "-c"]
        if command.endswith(" &"):
            node = listening(self.enter_context(running(*shell, "exec " + command[:-2], program="env")))
            output = f"listening on {node.address}\n"
        else:
            done = subprocess.run(
                ["env", *shell, command], input="", capture_output=True, text=True, timeout=BUILD_PATIENCE
            )
            assert done.returncode == 0, command + "\n" + done.stdout + done.stderr
            output = done.stdout
        for written, here in self.stand_ins.items():
            output = output.replace(here, written)
        return output
