"""Each public header compiles alone, and says what its types are for."""

import re
import subprocess
import unittest

from program import SOURCE

FOLDERS = [SOURCE / "runtime/include", SOURCE / "app/include"]
HEADERS = [header for folder in FOLDERS for header in sorted(folder.rglob("*.hpp"))]


class Headers(unittest.TestCase):
    maxDiff = None

    def test_each_compiles_alone(self):
        flags = ["-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Werror",
                 '-DTROUPE_DATA_FOLDER=""', "-xc++", "-"]
        for header in HEADERS:
            done = subprocess.run(["c++", *(f"-I{folder}" for folder in FOLDERS), *flags], input=f'#include "{header}"',
                                  capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_each_type_has_a_comment(self):
        types = {}
        for header in (header for header in HEADERS if header.parent.name != "detail"):
            text = re.sub(r"namespace (troupe::)?detail \{.*?\n\}(  // namespace[^\n]*)?\n", "", header.read_text(), flags=re.S)
            for before, name in re.findall(r"^(?!template)(.*)\n(?=(?:template.*\n)?(?:struct|class|enum class) "
                                           r"(?:\[\[\w+\]\] )?(\w+)[^;\n]*\{)", text, re.M):
                types[f"{header.name} {name}"] = before.startswith("///")
        self.assertGreater(len(types), 80)
        self.assertEqual([name for name, documented in types.items() if not documented], [])


if __name__ == "__main__":
    unittest.main()
