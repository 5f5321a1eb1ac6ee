"""Runs the tests of tests/browser, which need npm's packages and Chromium."""

import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Browser(unittest.TestCase):
    def test_pages_and_openapi(self):
        if not (ROOT / "node_modules").is_dir():
            subprocess.run(["npm", "ci"], cwd=ROOT, check=True)
        subprocess.run(["npm", "test"], cwd=ROOT, check=True)


if __name__ == "__main__":
    unittest.main()
