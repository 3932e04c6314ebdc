"""Physics as the author of a scene or a script meets it, and the examples of its manual."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

MANUAL = (Path(__file__).resolve().parents[2] / "docs/physics.md").read_text()
THING = 'kind { name = "thing", has = { position = {}, body = {} } }\n'
SCENE = 'packages = ["physics"]\n[[object]]\nname = "it"\nkind = "thing"\n'


class PhysicsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def troupe(self, *arguments, status=0):
        done = subprocess.run([os.environ["TROUPE"], *map(str, arguments)], cwd=self.folder, capture_output=True,
                              text=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def run_thing(self, script="", scene="", status=0):
        (self.folder / "thing.lua").write_text(THING + script)
        (self.folder / "scene.toml").write_text(SCENE + scene)
        return self.troupe("run", ".", "--ticks", 61, status=status)

    def test_the_examples_of_the_manual_do_what_it_says(self):
        files = re.findall(r"```\w+\n((?:--|#) (\w+\.\w+)\n.*?)```", MANUAL, re.DOTALL)
        self.assertEqual(len(files), len(re.findall(r"```(lua|toml|text\n#)", MANUAL)))
        for text, name in files:
            (self.folder / name).write_text(text)
        printed = re.search(r"prints:\n\n```text\n(.*?)```", MANUAL, re.DOTALL)[1]
        self.assertEqual(self.troupe("run", ".", "--ticks", 180).stdout, printed)
        kicked = self.troupe("run", ".", "--ticks", 260, "--input", "kick.txt")
        self.assertEqual(kicked.stdout, printed + "bump at 4.0 m/s\n")
        tested = self.troupe("test", ".")
        self.assertIn("3 passed", tested.stdout + tested.stderr)

    def test_forces_add_up_and_bad_ones_are_dropped_and_reported_once(self):
        done = self.run_thing("""
            local physics = require "physics"
            function start() physics.apply_impulse(vec(0, 3), vec(1, 0)) end
            function tick()
              if self.age == 61 then
                print(("%.3f %.3f %.3f"):format(self.body.velocity.x, self.body.velocity.y, self.body.angular_velocity))
              end
              physics.apply_force(vec(1, 0))
              physics.apply_force(vec(0 / 0, 0))
              physics.apply_force(vec(0, 0) / vec(0, 0):length() * 3)
              physics.apply_force(vec(4, 0), vec(0, 1))
              physics.apply_impulse(vec(math.huge, 0))
              physics.apply_torque(0 / 0)
              physics.apply_torque(2)
            end""", "body = { mass = 2, inertia = 4 }")
        self.assertEqual(done.stdout, "2.500 1.500 0.250\n")
        self.assertEqual(done.stderr.count("'it' has a NaN or infinite force"), 1)

    def test_a_scenes_own_hinge_and_polygon_stand_beside_those_of_physics(self):
        done = self.run_thing("""
            local physics = require "physics"
            component("hinge", { oiled = true }) component("polygon", { sides = 5 })
            function run()
              print(physics.overlapping { at = vec(0, 0.5), size = vec(1, 1) })
              self.hinge, self.polygon, self.weight, self["physics:hinge"] = {}, {}, {}, {}
              local hit = physics.cast_ray { from = self.position, to = vec(0, 9) }
              wait(40)
              print(hit.object, hit.point.y, hit.normal.y, physics.cast_ray { to = vec(9, 0) }, physics.asleep("it"))
            end""", "[physics]\ncollider = [{ plane_shape = { at = [0, 1] } }]")
        self.assertRegex(done.stdout, r"\ttrue\nnil\t1.0\t-1.0\tnil\ttrue\n$")

    def test_a_bad_scene_is_refused_with_its_line_and_cause(self):
        causes = {
            "body = { mass = 0 }": "set immovable",
            "body = { mass = -2 }": "body.mass must be above 0, not -2",
            "body = { mass = inf }": "body.mass must be from",
            "body = { inertia = -1 }": "body.inertia must be",
            "body = { restitution = 1.5 }": "body.restitution must be from 0 to 1",
            "body = { friction = -1 }": "body.friction must be 0 or more",
            "body = { mas = 1 }": "did you mean 'mass'?",
            "circle_shape = { radius = -1 }": "radius must be above 0, not -1",
            "box_shape = { size = [1, 0] }": "size must be above 0",
            "plane_shape = { normal = [0, 0] }": "normal must be above 0",
            "composite_shape = { circle_radius = [1] }": "circle_at has 0 items, but circle_radius has 1",
            "collider = { ignores = [64] }": "must be from 0 to 63",
            "spring = { stiffness = -1 }": "spring.stiffness must be 0 or more",
            "drag = { area = -1 }": "drag.area must be 0 or more",
            "damping = { linear = -1 }": "damping.linear must be 0 or more",
            '"physics:polygon" = { points = [[0, 0], [1, 0]] }': "polygon's points must be from 3 to 32, not 2",
            '"physics:polygon" = { points = [[0, 0], [2, 0], [1, 0.5], [1, 2]] }': "must go round a convex shape",
            '"physics:polygon" = { points = [[0, 0], [1, 0], [2, 0]] }': "no three in a line",
            '"physics:one_way" = { normal = [0, 0] }': "normal must be above 0",
            '"physics:distance" = { length = -1 }': "length must be above 0, not -1",
            '"physics:hinge" = { at = [inf, 0] }': "hinge's 'at' must be from",
            "[physics]\nrate = 0": "physics.rate must be",
            "[physics]\nrat = 60": "did you mean 'rate'?",
            "[physics]\ncollider = [{ friction = 1 }]": "just one of plane_shape",
            "[physics]\ncollider = [{ circle_shape = { radius = 0 } }]": "radius must be above 0",
        }
        for lines, cause in causes.items():
            with self.subTest(lines):
                last_line = (SCENE + lines).count("\n") + 1
                errors = self.run_thing(scene=lines, status=2).stderr
                self.assertRegex(errors, rf"scene\.toml:{last_line}: .*{re.escape(cause)}")

    def test_a_bad_value_in_a_turn_crashes_its_object_with_the_line_and_cause(self):
        causes = {
            "self.circle_shape = { radius = -1 }": "radius must be above 0",
            "spawn('thing', { body = { mass = 0 } })": "set immovable",
            "self.body = nil; require('physics').apply_torque(1)": "'it' has no body",
            "require('physics').apply_force(1, 2)": "must be a vec",
            "require('physics').apply_torque(vec(1, 2))": "must be a number",
            "require('physics').cast_ray { form = vec(0, 0) }": "did you mean 'from'?",
            "require('physics').cast_ray { to = vec(math.huge, 0) }": "a ray's 'to' must be finite",
            "require('physics').overlapping { radius = -1 }": "must be 0 or more",
            "require('physics').overlapping { radius = 1, size = vec(1, 1) }": "but not both",
            "self.body.velocity = vec(0, 0) / 0 * 2": "'velocity' must be a vec, not vec(NaN, NaN)",
        }
        for line, cause in causes.items():
            with self.subTest(line):
                errors = self.run_thing(f"function start()\n{line}\nend", status=1).stderr
                self.assertRegex(errors, rf"thing\.lua:3: .*{re.escape(cause)}")

    def test_a_field_that_a_turn_leaves_out_of_range_crashes_its_object(self):
        errors = self.run_thing("function start() self.body.mass = -1 end", status=1).stderr
        self.assertRegex(errors, r"thing\.lua:\d: body\.mass must be above 0, not -1\n  'it' \(thing\) crashed in start")

    def test_bouncing_balls_stay_in_and_keep_their_energy_however_they_are_run(self):
        def outcome(*flags):
            done = self.troupe("stress", "bounce", "--objects", 400, "--ticks", 120, "--json", *flags)
            return json.loads(done.stdout.splitlines()[-1])

        first = outcome("--threads", 1)
        self.assertGreater(first["knocks"], 2000)
        self.assertEqual(first["escaped"], 0)
        self.assertAlmostEqual(first["energy_per_mille"], 1000, delta=10)
        for flags in (["--threads", 4, "--objects-per-actor", 1], ["--threads", 3, "--objects-per-actor", 37], ["--script"]):
            self.assertEqual(outcome(*flags)["hash"], first["hash"], flags)


if __name__ == "__main__":
    unittest.main()
