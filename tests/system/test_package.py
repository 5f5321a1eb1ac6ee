"""What `cmake --install` and the .deb deliver works away from the checkout."""

import os
import shlex
import tempfile
import unittest
from pathlib import Path

from support import BINARY, ROOT, run
from test_docs import broken_links

BUILD = BINARY.parent


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check_tree(self, prefix):
        solved = run(prefix / "bin/mazed", "solve", "corn-maze", "--format", "text",
                     input="1 3\n@.=\n", cwd=self.folder)
        self.assertEqual(solved, "2")
        self.assertTrue((prefix / "share/man/man1/mazed.1").is_file())
        self.check_library(prefix)

        manual = prefix / "share/doc/mazed"
        # The benchmarks, like the other tests, stay in the source.
        self.assertEqual(broken_links(manual), [])
        run("diff", "--recursive", ROOT / "examples", manual / "examples")

    def check_library(self, prefix):
        (description,) = prefix.rglob("maze.pc")
        found = os.environ | {"PKG_CONFIG_PATH": str(description.parent),
                              "LD_LIBRARY_PATH": str(description.parents[1])}
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "maze", env=found))
        example = self.folder / "example"
        run("gcc", "-std=c11", "-Wall", "-Werror", ROOT / "examples/corn_maze.c", *flags,
            "-o", example)
        self.assertEqual(run(example, env=found), "distance 3: (2,3) (3,3) (2,1) (3,1) (3,0)")

        for library in prefix.rglob("libmaze.*"):
            names = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
            self.assertEqual({name.split("_")[0] for name in names.split()}, {"maze"})

    def test_install(self):
        run("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.check_tree(self.folder / "prefix")

    def test_the_library_alone_needs_no_other(self):
        build, prefix = self.folder / "build", self.folder / "prefix"
        run("cmake", "-G", "Ninja", "-S", ROOT, "-B", build, "-DMAZED_SERVER=OFF",
            "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
        run("cmake", "--build", build, "--parallel", "2")
        run("cmake", "--install", build, "--prefix", prefix)
        self.check_library(prefix)

    def test_deb(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", cwd=self.folder)
        (package,) = self.folder.glob("mazed_*.deb")
        self.assertIn("libmicrohttpd", run("dpkg-deb", "--field", package, "Depends"))
        run("dpkg-deb", "--extract", package, self.folder / "root")
        self.check_tree(self.folder / "root/usr")


if __name__ == "__main__":
    unittest.main()
