"""The manual's examples run, and its links lead somewhere.

Each page gets a folder. A block whose first line is a comment holding a file name is written there; the `$ troupe` lines
of a console block are run there, and must print the lines that follow them; other Lua and TOML must parse.
"""

import re
import shlex
import subprocess
import tomllib
import unittest

from program import SOURCE, ProgramTest

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(ProgramTest):
    def run_console(self, text):
        for command, expected in re.findall(r"^\$ troupe (.*)\n((?:[^$].*\n)*)", text, re.M):
            done = self.troupe(*shlex.split(command, comments=True), status=None)
            self.assertIn(done.returncode, (0, 1) if expected else (0,), done.stderr)
            self.assert_contains(done.stdout + done.stderr, *(line for line in expected.splitlines() if line != "..."))

    def try_block(self, language, text):
        if language == "console":
            self.run_console(text)
        elif named := re.match(r"(?:--|#) (\w[\w/.-]*\.(?:lua|toml|txt))\n", text):
            self.write({named[1]: text})
        if language == "lua":
            done = subprocess.run(["luac5.4", "-p", "-"], input=text, text=True, capture_output=True, check=False)
            self.assertEqual(done.stderr, "")
        elif language == "toml":
            tomllib.loads(text)

    def test_examples_run(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.setUp()
                for language, text in BLOCK.findall(page.read_text()):
                    self.try_block(language, text)
                if (self.folder / "scene.toml").exists():
                    self.troupe("check", ".", "--ticks", 120)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text()
        self.assertEqual([page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme], [])


if __name__ == "__main__":
    unittest.main()
