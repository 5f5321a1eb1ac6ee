"""The manual is true: each curl example gets the reply shown, and each link leads somewhere."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import KEY, PATIENCE, ROOT, Server

ADDRESS = "localhost:8080"
# What depends on the clock, or on the search that the engine happens to pick.
UNSTEADY = {"solve_us", "visited", "indexed"}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)")


def pages(root):
    return [root / "README.md", root / "CHANGELOG.md", *sorted(root.glob("docs/*.md"))]


def prose(page):
    return BLOCK.sub("", page.read_text())


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)}


def broken_links(root):
    broken = []
    for page in pages(root):
        for path, anchor in LINK.findall(prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append((page.name, path, anchor))
    return broken


def examples(page):
    """Each curl command, with the language and text of the block that follows it."""
    blocks = BLOCK.findall(page.read_text())
    return [(command, *reply) for (language, command), reply in zip(blocks, [*blocks[1:], ("", "")])
            if language == "sh" and re.search(r"\bcurl ", command)]


def steady(text):
    return json.loads(text, object_hook=lambda members: {
        name: "..." if name in UNSTEADY else value for name, value in members.items()})


def lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


class Docs(unittest.TestCase):
    maxDiff = None

    def run_example(self, server, folder, command, language, shown):
        self.assertIn(ADDRESS, command, "an example for another address goes in a shell block")
        self.assertIn(language, ("json", "text"), "the reply must follow the command")
        printed = subprocess.run(
            ["bash", "-c", command.replace(ADDRESS, f"127.0.0.1:{server.port}")], cwd=folder,
            env=os.environ | {"MAZED_API_KEY": KEY, "no_proxy": "*"}, stdin=subprocess.DEVNULL,
            capture_output=True, check=True, timeout=PATIENCE).stdout.decode()
        read = steady if language == "json" else lines
        self.assertEqual(read(printed), read(shown))

    def test_every_example_gets_the_reply_shown(self):
        self.assertTrue(any(map(examples, pages(ROOT))))
        for page in filter(examples, pages(ROOT)):
            with Server(api_key=KEY) as server, tempfile.TemporaryDirectory() as folder:
                Path(folder, "examples").symlink_to(ROOT / "examples")
                for example in examples(page):
                    with self.subTest(page=page.name, command=example[0]):
                        self.run_example(server, folder, *example)

    def test_every_link_leads_somewhere(self):
        self.assertEqual(broken_links(ROOT), [])


if __name__ == "__main__":
    unittest.main()
