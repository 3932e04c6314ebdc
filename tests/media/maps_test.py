"""Tiled's maps, in each form that it saves."""

import base64
import gzip
import json
import struct
import unittest
import zlib

from easel import EaselTest, png

FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
CELLS = [1, 1 | FLIP_X, 1 | FLIP_X | TRANSPOSE, 2, 2, 0]
SHOWN = ["rggrbr", "byybyg", "####..", "####.."]
TILES = png(".......", ".rg.##.", ".by.##.", ".......")
RAW = struct.pack("<6I", *CELLS)
TILESET = {"name": "t", "image": "../tiles.png", "tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1,
           "tiles": [{"id": 1, "type": "wall", "properties": [{"name": "solid", "type": "bool", "value": True}]}]}
TSX = """<?xml version="1.0"?><tileset name="t" tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="tiles.png"/>
    <tile id="1" class="wall"><objectgroup><object id="1" x="0" y="0" width="2" height="2"/></objectgroup></tile></tileset>"""
READER = '''local map = require "map"
    function start()
      local facts = map.read("maps/one")
      local object, box = facts.objects[1], facts.solids[1]
      print(object.name, object.class, object.at, object.properties.hp, object.properties.say, #facts.solids, box.at, box.size)
      print(map.solid("maps/one", vec(3, 3)), map.solid("maps/one", vec(5, 3)), map.tile("maps/one", "ground", vec(0, 2)).class)
    end
    function tick() draw.map { map = "maps/one" } end'''


def as_json(**layer):
    return json.dumps({"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 2, "tileheight": 2,
                       "tilesets": [{"firstgid": 1, **TILESET}], "layers": [
                           {"type": "group", "layers": [{"type": "tilelayer", "name": "ground", "width": 3, "height": 2, **layer}]},
                           {"type": "tilelayer", "name": "hidden", "visible": False, "width": 3, "height": 2, "data": [1] * 6},
                           {"type": "objectgroup", "name": "cast", "objects": [
                               {"id": 4, "name": "007", "type": "imp", "x": 1, "y": -9, "width": 2, "height": 2, "properties": [
                                   {"name": "hp", "type": "int", "value": 5}, {"name": "say", "type": "string", "value": "12"}]}]}]})


def as_tmx(data):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
        <map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2"><tileset firstgid="1" source="../t.tsx"/>
        <layer name="ground" width="3" height="2">{data}</layer>
        <objectgroup name="cast"><object id="4" name="007" type="imp" x="1" y="-9" width="2" height="2">
        <properties><property name="hp" type="int" value="5"/><property name="say" value="12"/></properties></object></objectgroup></map>"""


def packed(data):
    return base64.b64encode(data).decode()


class Maps(EaselTest):
    def setUp(self):
        super().setUp()
        self.write({"assets/tiles.png": TILES, "assets/t.tsx": TSX})

    def test_every_form_gives_the_same(self):
        csv = ",\n".join(map(str, CELLS))
        self.stage(READER)
        for ending, text in (("json", as_json(data=CELLS)), ("tmj", as_json(data=packed(zlib.compress(RAW)), compression="zlib")),
                             ("json", as_json(chunks=[{"x": 0, "y": row, "width": 3, "height": 1, "data": CELLS[3 * row:][:3]} for row in (1, 0)])),
                             ("tmx", as_tmx(f'<data encoding="csv">\n{csv}\n</data>')),
                             ("tmx", as_tmx(f'<data encoding="base64">\n  {packed(RAW)}\n</data>').replace("\n", "\r\n")),
                             ("tmx", as_tmx(f'<data encoding="base64" compression="gzip">{packed(gzip.compress(RAW))}</data>')),
                             ("tmx", as_tmx("<data>" + "".join(f'<tile gid="{cell}"/>' for cell in CELLS) + "</data>"))):
            with self.subTest(text):
                self.write({f"assets/maps/one.{ending}": text})
                self.assertEqual(self.letters(6, 4), SHOWN)
                self.assertEqual(self.done.stdout.split("\n")[:2], ["007\timp\tvec(2.0, -8.0)\t5\t12\t1\tvec(2.0, 3.0)\tvec(4.0, 2.0)", "true\tfalse\twall"])
                (self.folder / f"assets/maps/one.{ending}").unlink()

    def test_with_no_code_it_is_drawn_solid_and_peopled_and_it_travels_in_a_recording(self):
        self.write({"assets/maps/one.tmj": as_json(data=CELLS),
                    "scene.toml": 'packages = ["scenery", "physics"]\nobject = [{ kind = "scenery:map", map = "maps/one", scale = 0.5 }]',
                    "imp.lua": '''kind { name = "imp", vars = { hp = 0, say = "" }, has = { body = {}, weight = {}, circle_shape = { radius = 0.25 } } }
                        function run() wait(120) print(self.name, self.hp, ("%.2f"):format(self.position.y)) quit() end'''})
        self.assertEqual(self.troupe("run", ".", "--record", "r.rec").stdout, "007\t5\t0.75\n")
        (self.folder / "assets/maps/one.tmj").unlink()
        self.troupe("replay", "r.rec", "--screenshot", "r.png")

    def test_what_cannot_be_used_is_named_with_the_cause(self):
        self.stage("")
        good = as_json(data=CELLS)
        for text, words in {good.replace("orthogonal", "isometric"): "isometric", as_json(data=[9] * 6): "the tile 9",
                            as_json(data=[1]): "has 1 cells", as_json(data="AAAA", compression="zstd"): "choose CSV or zlib",
                            as_json(data=packed(zlib.compress(bytes(9999))), compression="zlib"): "unpacks to more",
                            good.replace("../tiles.png", "../../a.lua"): "outside", good.replace("tiles.png", "gone.png"): "gone.png' is missing",
                            good.replace('"width": 3', '"width": 999999', 1).replace('"height": 2', '"height": 999999', 1): "at most",
                            "<map>\n<layer>\n</map>": "one.tmj:3: warning: this XML is damaged"}.items():
            self.write({"assets/maps/one.tmj": text})
            self.assert_contains(self.troupe("check", ".", "--ticks", 1).stderr, "one.tmj", words)


if __name__ == "__main__":
    unittest.main()
