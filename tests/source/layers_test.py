"""What each folder may include. docs/architecture.md gives the reasons."""

import graphlib
import re
import unittest
from collections import Counter, defaultdict

from program import SOURCE

LAYERS = ("os", "runtime", "objects", "app")
ROOTS = {"os": (), "runtime": ("runtime/include", "runtime/src"), "objects": ("runtime/include", "objects"),
         "app": ("runtime/include", "objects", "app/include", "app")}
# The folders of runtime/src, from the bottom up. Each may include only those before it.
FLOORS = ("base", "storage", "data", "assets", "jobs", "actors", "records", "population", "store", "mail", "turn", "commit",
"tick", "checkpoint", "script/source", "script/vm", "script/values", "script/sandbox", "script/bindings", "script/loading",
          "physics/collision", "physics/space", "physics/solver", "physics", "pointer", "scene", "replay", "probes", "world")
HOMES = {r"xxhash": "runtime/src/population/", r"nlohmann/": "runtime/src/data/json.hpp", r"toml\+\+/": "runtime/src/scene/toml.cpp",
         r"utf8\.h": "runtime/src/base/utf8.cpp", r"zip\.h": "runtime/src/storage/zip.cpp", r"csv\.h": "runtime/src/data/csv.cpp",
         r"caf/": "runtime/src/actors/", r"(lua|lauxlib|lualib)\.h": "runtime/src/script/", r"SFML/": "app/", r"X11/": "os/linux/",
         r"imgui": "app/inspector/", r"CLI/": "app/command_line/", r"zlib": "runtime/src/storage/gzip.cpp",
         r"pugixml": "runtime/src/assets/tmx.cpp", r"sndfile": "app/audio/", r"SDL": "app/pads/", r"xkbcommon": "os/linux/",
         r"stb/": "app/image/", r"unistd|fcntl|sys/|windows": "os/",
         r"ft2build|freetype/": "runtime/src/assets/font_face.cpp",
         r"enet/": "app/sockets/", r"sodium": "app/sealing/"}
INCLUDES = {file.relative_to(SOURCE): re.findall(r'^#include ([<"])(.*)[>"]', file.read_text(), re.M)
            for layer in LAYERS for file in (SOURCE / layer).rglob("*.[ch]pp")}


def own_includes():
    """Each of the project's files, with each of the project's headers that it includes; None if that is out of bounds."""
    for file, includes in INCLUDES.items():
        for bracket, name in includes:
            if bracket == '"' or name.startswith("troupe/"):
                places = [SOURCE / root / name for root in (file.parent, *ROOTS[file.parts[0]]) if ".." not in name]
                places += [SOURCE / name] if name.startswith("os/") else []
                yield file, name, next((place.relative_to(SOURCE) for place in places if place.exists()), None)


class Layers(unittest.TestCase):
    maxDiff = None

    def test_includes_point_from_app_to_objects_to_the_public_runtime(self):
        self.assertGreater(len(INCLUDES), 300)
        self.assertEqual([(str(file), name) for file, name, header in own_includes() if header is None], [])

    def test_the_runtime_takes_only_files_and_search_from_the_system(self):
        taken = {name for file, name, _ in own_includes() if file.parts[0] == "runtime" and name.startswith("os/")}
        self.assertEqual(taken, {"os/files.hpp", "os/search.hpp"})

    def test_no_code_asks_which_system_it_is_on_and_one_file_asks_for_each_librarys_version(self):
        askers = {str(file) for file in INCLUDES if re.search(r"^# *if(?!.*TROUPE_)", (SOURCE / file).read_text(), re.M)}
        self.assertEqual(askers, {"runtime/src/actors/caf_versions.hpp", "app/sfml/versions.hpp",
                                  "app/inspector/imgui_versions.hpp"})

    def test_each_library_stays_in_its_folder(self):
        for pattern, home in HOMES.items():
            users = [str(file) for file, includes in INCLUDES.items() if any(re.match(pattern, name) for _, name in includes)]
            self.assertTrue(users, pattern)
            self.assertEqual([user for user in users if not user.startswith(home)], [])

    def test_public_headers_include_only_each_other_and_the_standard_library(self):
        for file, includes in INCLUDES.items():
            if file.parts[1] == "include":
                self.assertEqual([name for _, name in includes if not re.fullmatch(r"troupe/.*|\w+", name)], [], file)

    def test_physics_is_written_on_the_public_interface(self):
        reached = {header.parts[:3] for file, _, header in own_includes()
                   if file.parts[:3] == ("runtime", "src", "physics")}
        self.assertEqual(reached, {("runtime", "include", "troupe"), ("runtime", "src", "physics")})

    def test_no_include_of_the_runtime_points_back_up(self):
        def floor(path):
            return FLOORS.index("/".join(path.parent.parts[2:]))

        inner = [(file, header) for file, _, header in own_includes() if header.parts[:2] == ("runtime", "src")]
        self.assertEqual({floor(file) for file in INCLUDES if file.parts[:2] == ("runtime", "src")}, set(range(len(FLOORS))))
        self.assertEqual([(str(file), str(header)) for file, header in inner if floor(header) > floor(file)], [])

    def test_only_what_works_on_a_whole_world_sees_all_its_state(self):
        users = {file.parts[2] for file, name, _ in own_includes() if name == "tick/state.hpp"}
        self.assertEqual(users, {"tick", "checkpoint", "replay", "probes", "world"})

    def test_only_the_pool_starts_the_runtimes_threads(self):
        starters = [str(file) for file in INCLUDES if file.parts[0] == "runtime"
                    and re.search(r"std::(j?thread\b(?!::)|async)", (SOURCE / file).read_text())]
        self.assertEqual(sorted(starters), ["runtime/src/jobs/thread_pool.cpp", "runtime/src/jobs/thread_pool.hpp"])

    def test_nothing_redefines_a_macro_of_caf(self):
        self.assertEqual([file for file in INCLUDES if re.search(r"#(undef|define) CAF_", (SOURCE / file).read_text())], [])

    def test_no_folder_of_sources_has_over_20_files(self):
        """The public headers are left out: programs include each by its path, so none can move."""
        sizes = Counter(str(file.parent) for file in INCLUDES if file.parts[1] != "include")
        self.assertEqual({folder: size for folder, size in sizes.items() if size > 20}, {})

    def test_no_folders_include_each_other_in_a_cycle(self):
        def folder(path):
            return "/".join(path.parent.parts[:2 if path.parts[1] == "include" else 3])

        needs = defaultdict(set)
        for file, _, header in own_includes():
            needs[folder(file)] |= {folder(header)} - {folder(file)}
        self.assertGreater(len(list(graphlib.TopologicalSorter(needs).static_order())), 30)


if __name__ == "__main__":
    unittest.main()
