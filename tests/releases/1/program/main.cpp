// A host program as it was written for release 1. It must go on compiling as it stands, and printing expected.txt.
// It writes files in the current folder. With arguments it is a game with Troupe's command line instead.
#include <iomanip>
#include <iostream>
#include <sstream>

#include <troupe/app.hpp>
#include <troupe/assets.hpp>
#include <troupe/broad_phase.hpp>
#include <troupe/document.hpp>
#include <troupe/files.hpp>
#include <troupe/mouse.hpp>
#include <troupe/physics/physics.hpp>
#include <troupe/recording.hpp>
#include <troupe/scene.hpp>
#include <troupe/script_tests.hpp>
#include <troupe/stopwatch.hpp>
#include <troupe/trig.hpp>
#include <troupe/troupe.hpp>
#include <troupe/user_files.hpp>
#include <troupe/world.hpp>

namespace {

using namespace troupe;
namespace fs = std::filesystem;

std::ostream& operator<<(std::ostream& out, Vec vec) { return out << '(' << vec.x << ", " << vec.y << ')'; }

template <class... Parts>
std::string words(const Parts&... parts) {
  std::ostringstream text;
  const char* gap = "";
  text << std::boolalpha << std::setprecision(12);
  ((text << std::exchange(gap, " ") << parts), ...);
  return text.str();
}

template <class... Parts>
void say(const Parts&... parts) {
  std::cout << words(parts...) << '\n';
}

void say_refusal(std::string_view label, const std::function<void()>& attempt) {
  try {
    attempt();
    say(label, "was accepted");
  } catch (const Error& error) {
    say(label, "was refused, with problems:", error.problems().size());
  }
}

void say_output(World& world) {
  std::cout << world.output().printed;
  for (const Crash& crash : world.output().crashes) {
    say("crash", crash.tick, crash.object, crash.kind, crash.during, crash.problem.message, crash.outcome,
        to_string(crash).find(crash.problem.message) != std::string::npos);
  }
  for (const std::string& warning : world.output().warnings) say("warning", warning);
}

void say_totals(const World& world) {
  const Totals totals = world.totals();
  say("totals", totals.ticks, totals.objects, totals.births, totals.deaths, totals.crashes, totals.messages,
      totals.handled, totals.skipped, totals.dead_letters, "waiting", world.waiting_messages(), "ended", world.ended(),
      "still", world.still(), "hash", world.hash());
}

// Records

struct Shot {
  Int damage = 1;
  using record = Record<"shot", &Shot::damage>;

  void check() const {
    if (damage > 99) throw Error("too strong");
  }
};

struct Chime {
  std::string word;
  using record = Record<"chime", &Chime::word>;
};

struct Armour {
  Int plates = 3;
  using record = Record<"armour", &Armour::plates>;
};

struct Drift {
  Number speed = 0.5;
  using record = Record<"drift", &Drift::speed>;
};

struct Cargo {
  Int count = 1;
  Number weight = 0.5;
  bool sealed = true;
  std::string label = "tea";
  Vec at{1, 2};
  Ref owner;
  std::vector<Int> counts{1, 2};
  std::vector<Number> weights;
  std::vector<bool> seals;
  std::vector<std::string> labels;
  std::vector<Vec> stops;
  std::vector<Ref> owners;
  using record =
      Record<"cargo", &Cargo::count, &Cargo::weight, &Cargo::sealed, &Cargo::label, &Cargo::at, &Cargo::owner,
             &Cargo::counts, &Cargo::weights, &Cargo::seals, &Cargo::labels, &Cargo::stops, &Cargo::owners>;
};

void records() {
  static_assert(IsRecord<Cargo> && !IsRecord<Vec> && ticks_per_second == 60 && forever > 0);
  const RecordType& type = type_of<Cargo>();
  Cargo cargo;
  for (const Field& field : type.fields())
    say(type.name(), field.name, describe(field.type), field_type_of(field.get(&cargo)) == field.type);
  type.field("weight").set(&cargo, Int{4});
  AnyRecord any(cargo);
  any.set("label", std::string("silk")).set("count", 3.0);
  const RecordView view = any;
  say(cargo.weight, any.as<Cargo>()->label, std::get<Int>(any.get("count")), any.as<Shot>() == nullptr,
      view.type->name(), view.data == any.data(), type.find("none") == nullptr, bool(AnyRecord()),
      AnyRecord(type_of<Armour>()).as<Armour>()->plates, any.type().name());
  say_refusal("a fraction", [&] { any.set("count", 1.5); });
  say_refusal("an unknown field", [&] { any.get("lable"); });
}

// Plain values

void values() {
  const Vec vec{3, 4};
  say(vec + vec, vec - Vec{1, 1}, -vec, vec * 2, vec / 2, vec.dot({1, 1}), vec.length(), vec == Position{3, 4}.vec());
  say(bool(Ref()), Ref() < Ref(), Address("north").name, Address(Ref()).by_name);
  say(trig::sin(1), trig::cos(1), trig::atan2(1, -2));
  Random random(7);
  say(random.bits());
  say(random.fraction());
  say(random.between(1, 100), Random::mix(1));
  say(random.fork(2).bits());
  say_refusal("an empty range", [&] { random.between(2, 1); });
  say(nearest("sentri", {"sentry", "gate"}), unknown("kind", "sentri", {"sentry"}), printable("a\x1b"));
  say(to_string(Problem{{"a.lua", 3}, "wrong", "x = y", {"a.lua:9"}}), Location::here() == Location{});
  say(Error("bad", {"b.toml", 2}).what(), Error(std::vector<Problem>(2)).problems().size());

  const std::vector<Bounds> boxes{{{0, 0}, {2, 2}}, {{1, 1}, {3, 3}}, {{8, 8}, {9, 9}}};
  say(boxes[0].overlaps(boxes[1]), boxes[0].joined(boxes[2]).contains(boxes[1]), boxes[2].padded(1).low);
  BroadPhase phase;
  phase.build(boxes);
  say(phase.pairs([](BroadPhase::Item lower, BroadPhase::Item higher) {
    say("pair", lower, higher);
    return true;
  }));
  phase.grow(2, {{5, 5}, {6, 6}});
  phase.search({{4, 4}, {5, 5}}, [&](BroadPhase::Item item, const Bounds& found) {
    say("found", item, found.low, phase.bounds(item).high);
  });
}

void documents() {
  const Node root = parse_document(
      "side = 'left'\non = true\nrates = [1, 2.5]\nat = [3, 4]\n"
      "[cargo]\ncount = 7\nlabels = ['a', 'b']\n",
      "memo.toml");
  root.allow_only({"side", "on", "rates", "at", "cargo"});
  for (const Node& entry : root.entries())
    say(entry.key(), entry.where().file, entry.where().line, entry.is_table(), entry.is_list(), entry.is_text());
  const std::vector<Node>& rates = root.at("rates").items();
  say(root.at("side").text(), root.at("side").one_of({"left", "right"}), root.at("on").boolean(),
      rates[0].integer(0, 9), rates[1].number(), std::get<Vec>(root.at("at").value(FieldType::vec)),
      root.find("none") == nullptr);
  Cargo filled;
  root.at("cargo").fill(type_of<Cargo>(), &filled, [](const Node& /*name*/) { return Ref(); });
  say(filled.count, root.at("cargo").record<Cargo>().labels.back());
  say_refusal("another key", [&] { root.allow_only({"side", "on", "rates", "at"}); });
  say_refusal("a failure", [&] { root.fail("no"); });
}

void files() {
  write_atomically("notes/a.toml", "n = 1\r\n");
  write_atomically("notes/deep/b.txt", "b");
  Files disk;
  disk.start_copying();
  say(disk.bytes("notes/a.toml").size(), disk.text("notes/a.toml").size(), disk.list("notes", false).size(),
      disk.list("notes", true).size(), disk.is_file("notes"), disk.is_folder("notes"));
  const FileTree tree = disk.stop_copying();
  say(disk.has_read("notes/../notes/a.toml"), disk.identity("notes/deep/..") == disk.identity("notes"), disk.changed());
  disk.overlook("notes/own.txt");
  say(set_aside("notes/a.toml").filename().string());
  Files memory(tree);
  const FileCopy& copy = tree.at("notes/a.toml");
  say(disk.changed(), read_document(memory, "notes/a.toml").at("n").integer(), copy.bytes->size(),
      copy.same_as.empty());
  say_refusal("a missing file", [&] { disk.text("notes/a.toml", {"scene.toml", 1}); });
  say(user_config_folder().filename().string(), user_data_folder().filename().string());
}

// Objects

struct Sentry {
  std::string target = "nobody";
  Int shots = 0;

  static void on(Self me, const Shot& shot, Ref from) {
    me.print(words(me.world().tick(), me.name(), "takes", shot.damage, "from", me.world().name(from)));
    if ((me.edit<Armour>().plates -= shot.damage) <= 0) me.die();
  }
  static void stop(Self me) { me.print(words(me.name(), me.kind(), "falls at age", me.age())); }

  Sequence run(Self me) {
    while (me.world().get(target)) {
      me.send(target, Shot{.damage = me.random().between(1, 3)});
      ++shots;
      co_await me.wait(4);
    }
  }
};

struct Veteran {
  static bool on(Self /*me*/, Shot& shot) { return --shot.damage <= 0; }
};

struct Fuse {
  Int length = 2;

  void tick(Self me) const {
    if (me.age() == length) throw Error("burnt out");
  }
};

struct Captain {
  Timer beat = 0;

  void start(Self me) {
    beat = me.every(3, Chime{"beat"});
    me.after(7, Chime{"enough"});
    me.watch("north");
    me.watch(me.spawn(Fuse{.length = 3}, {.name = "fuse", .tags = {"crew"}, .linked = true}));
    me.spawn("fuse", {.name = "north"});
    me.spawn("flag", {.name = "flag", .has = {AttachedTo{me.ref(), {0, -2}}}, .replace = true});
    me.send("nobody", Chime{});
    me.set(Cargo{.owner = me.ref(), .labels = {"a"}, .owners = {me.ref()}});
    me.set_var("mood", std::string("grim"));
  }
  void on(Self me, const Chime& chime) const {
    me.print(words(me.world().tick(), "chime", chime.word));
    if (chime.word == "enough") me.cancel(beat);
  }
  static void on(Self me, const Down& down) { me.print(words("down", down.name, down.reason, bool(down.ref))); }
  static void on(Self me, const SpawnFailed& failed) { me.print(words("not born", failed.name, failed.reason)); }
  static void on(Self me, const Undelivered& lost) { me.print(words("lost", lost.to, lost.type)); }
  static void on(Self me, const Command& command) { me.print(words("command", command.name, command.pressed)); }

  static Task<std::string> listen(Self me) {
    const std::optional<Received<Chime>> heard = co_await me.receive<Chime>(10);
    co_return heard && heard->from == me.ref() ? heard->message.word : "nothing";
  }
  static void look(Self me) {
    const Snapshot world = me.world();
    const Ref south = world.get("south");
    me.print(words(world.alive(south), world.paused(south), world.kind(south), world.has_tag(south, "enemy"),
                   world.tagged("enemy").size(), world.with<Armour, Position>().size(), world.near({0, 0}, 5).size(),
                   world.read<Position>("flag").vec(), world.find<Drift>(south) == nullptr, bool(me.parent()),
                   me.read<Cargo>().label, std::get<std::string>(me.var("mood"))));
    world.each<Armour>([&](Ref who, const Armour& armour) { me.print(words(world.name(who), armour.plates)); });
  }
  static Sequence leave(Self me, Tick delay) {
    me.kill("flag");
    me.broadcast("enemy", Shot{9});
    co_await me.wait(delay);
    me.quit();
  }
  static Sequence run(Self me) {
    const std::string word = co_await listen(me);
    me.pause("enemy");
    const bool held = co_await me.wait_until([me] { return me.world().tick() > 99; }, 3);
    look(me);
    me.resume("enemy");
    me.remove<Cargo>();
    const bool shot = (co_await me.receive<Shot>(9)).has_value();
    me.print(words(word, held, shot, me.find<Cargo>() == nullptr));
    co_return me.switch_to(leave(me, 3));
  }
};

struct Flag {};

void drift(Tables& tables) {
  tables.update<Position, const Drift>([](Ref, Position& at, const Drift& drift) { at.x += drift.speed; });
  if (tables.tick() != 5) return;
  ++tables.edit<Armour>(tables.get("north")).plates;
  tables.set(tables.get("north"), Drift{-1});
  tables.send("captain", Chime{"system"});
  tables.warn(words("population", tables.limits().population));
}

void objects() {
  Catalog catalog;
  catalog.messages<Chime>();
  catalog.components<Cargo, Drift>();
  KindBuilder<Sentry> sentry = catalog.kind<Sentry>("sentry");
  sentry.tags("enemy", "guard").has(Armour{5}, Position{}).vars<&Sentry::target, &Sentry::shots>().handles<Shot>();
  catalog.kind<Veteran>("veteran").uses("sentry").var("target", std::string("north")).handles<Shot>();
  catalog.kind("fuse", Fuse{.length = 9}).vars<&Fuse::length>().on_crash(OnCrash::restart);
  catalog.kind<Flag>("flag").has(Position{}).on_crash(OnCrash::stop);
  catalog.kind<Captain>("captain")
      .has(Position{}, Drift{})
      .var("mood", std::string("calm"))
      .handles<Chime, Down, SpawnFailed, Undelivered, Command>()
      .on_crash(OnCrash::halt);
  catalog.system("drift", System(drift));
  say(catalog.kind_names().size(), catalog.assets().sheets.size());

  World first(catalog, {.seed = 7, .threads = 2, .objects_per_actor = 2, .engine = Engine::threads},
              Limits{.population = 50});
  World world = std::move(first);
  world.spawn("sentry", {.name = "north", .vars = {{"target", "south"}}});
  world.spawn("veteran", {.name = "south", .has = {Position{30, 0}}});
  world.input(world.spawn(Captain{}, {.name = "captain"}), Command{"salute", true});
  say_refusal("a taken name", [&] { world.spawn("flag", {.name = "north"}); });
  say_refusal("a broken rule", [&] { world.input("north", Shot{100}); });
  const Stopwatch stopwatch(world, true);
  world.step();
  say_output(world);
  for (const Mail& mail : world.mail())
    say("mail", world.snapshot().name(mail.from), world.snapshot().name(mail.to), mail.message.type().name());
  say_totals(world);
  while (!world.ended() && world.totals().ticks < 100) {
    world.step();
    say_output(world);
  }
  say_totals(world);
  const auto is_turns = [](const PhaseTime& phase) { return phase.name == "turns" && phase.milliseconds() >= 0; };
  const std::vector<HostTime>& hosts = stopwatch.hosts();
  say(std::ranges::any_of(stopwatch.last_tick(), is_turns), std::ranges::any_of(stopwatch.all_ticks(), is_turns),
      hosts.empty(), world.at_work().size());
}

// Physics

struct Thrust {
  physics::Force push{1, 0};
  using record = Record<"thrust", &Thrust::push>;

  physics::Load load(const physics::Motion& body) const { return {push * (body.step / body.step).value}; }
};

struct Ball {
  static void on(Self me, const physics::ContactBegan& contact) {
    me.print(words(me.name(), "lands", bool(contact.other), contact.normal.y<0, contact.speed.value> 1,
                   std::abs(contact.point.value.y - 2) < 0.1));
  }
  static void on(Self me, const physics::ContactEnded& contact) { me.print(words("parts", bool(contact.other))); }
};

void geometry() {
  using namespace physics;
  const Velocity gained = Force{4, 0} / 2.0_kg * 0.5_s;
  say(gained.value, magnitude(Offset{3, 4}).value, moment(Offset{0, 1}, Force{2, 0}).value, 1.0_m < 2.0_m);
  say(cross({1, 0}, {0, 1}), perpendicular({1, 2}), turned({1, 2}, {0, 1}), turned_back({1, 2}, {0, 1}), direction(1));
  const Shape box = BoxShape{.size = {2, 2}}.shape();
  const Manifold meeting = collide(box, CircleShape{1.0_m}.shape().placed({1.5, 0}, {1, 0}));
  say(box.form == Shape::Form::box, box.bounds().high, meeting.normal.x, meeting.separation, meeting.count,
      meeting.points[0].at.x, collide(PlaneShape{}.shape(), box).count);
  const CompositeShape both{.circle_radius = {1}, .circle_at = {{1, 0}}, .box_size = {{1, 2}}, .box_at = {{0, 3}}};
  both.each([](const auto& part) { say("part", part.shape().at); });
  Body body;
  body.apply(Force{1, 0}, Offset{0, 1});
  body.apply(Impulse{0, 2}, Offset{1, 0});
  body.apply(Torque{3});
  say(body.force.value, body.torque.value, body.impulse.value, body.angular_impulse.value, Collider::last_layer,
      Weight{}.load({.mass = 2.0_kg}).force.value);
  say_refusal("a negative mass", [] { Body{.mass = Mass{-1}}.check(); });
  say_refusal("no steps", [] { Settings{.rate = 0}.check(); });
}

void bodies() {
  using namespace physics;
  Catalog catalog;
  install(catalog, {.rate = 120, .iterations = 4, .forces = {ForceKind::of<Thrust>()}});
  catalog.kind<Flag>("mote").has(Position{}, Body{.mass = 0.5_kg});
  World flight(catalog, {.engine = Engine::threads});
  flight.spawn("mote", {.name = "thrown", .has = {Body{.velocity = {3, -4}}, Weight{}, Drag{.wind = {1, 0}}}});
  flight.spawn("mote", {.name = "driven", .has = {Thrust{}, Damping{.linear = Resistance{0.5}}}});
  flight.spawn("mote", {.name = "sprung", .has = {Spring{.length = 1.0_m, .anchor = {0, 3}}}});
  flight.run([&] { return flight.totals().ticks < 30; });
  flight.snapshot().each<Position, Body>([&](Ref who, const Position& at, const Body& body) {
    say(flight.snapshot().name(who), at.vec(), body.velocity.value);
  });
  say_totals(flight);

  Catalog room;
  install(room, {.colliders = {WorldCollider{.shape = PlaneShape{.at = {0, 2}}, .friction = 0.4}}});
  room.kind<Ball>("ball")
      .has(Position{}, Body{}, CircleShape{0.5_m}, Weight{}, Collider{.layer = 1, .ignores = {2}})
      .handles<ContactBegan, ContactEnded>();
  World drop(room, {.engine = Engine::threads});
  const Ref ball = drop.spawn("ball", {.name = "ball"});
  drop.run([&] {
    say_output(drop);
    return drop.totals().ticks < 90;
  });
  say(std::abs(drop.snapshot().read<Position>(ball).y - 1.5) < 0.02, drop.snapshot().read<Touching>(ball).world,
      touching(drop.snapshot(), ball, "nobody"));
}

// Scenes, scripts and recordings

struct Painter {
  Int colour = draw::white;

  void tick(Self me) const {
    me.draw(draw::Camera{.offset = {-10, 0}, .scale = 2});
    me.draw(draw::Rectangle{.size = {20, 20}, .color = colour, .layer = -1});
    me.draw(draw::Sprite{.image = "moth", .animation = "idle", .flip_x = true, .tint = 0xff8080, .flash = 0.5});
    me.draw(draw::Circle{.at = {40, 0}, .radius = 4, .stroke = 1, .opacity = 0.5});
    me.draw(draw::Line{.at = {0, 30}, .to = {9, 30}});
    me.draw(draw::Text{.text = "Boo", .at = {200, 9}, .size = 2, .align = "center", .outline = true, .screen = true});
  }
  static void on(Self me, const Pointer& pointer) {
    me.print(words(pointer.action, pointer.button, pointer.at, pointer.screen, pointer.object == me.ref()));
    if (pointer.action != "press") return;
    me.sound("chirp");
    me.send("gate", me.world().make("knock").set("times", 3));
  }
  static void on(Self me, const AnyRecord& answer) {
    me.print(words(answer.type().name(), std::get<std::string>(answer.get("word")),
                   std::get<Int>(me.world().find("gate", "hinge").get("turns")), bool(me.find("hinge"))));
  }
};

constexpr std::string_view gate_script = R"(
message("knock", { times = 1 })
message("answer", { word = "" })
component("hinge", { turns = 0 })
kind { name = "gate", has = { hinge = {}, armour = { plates = 8 } } }
function on.knock(knock, from)
  self.hinge.turns = knock.times + self.armour.plates
  send(from, "answer", { word = WORD })
end
)";

void set_up_studio(Setup& setup) {
  setup.settings.allow_only({"colour"});
  const Node* colour = setup.settings.find("colour");
  setup.catalog.components<Armour>();
  setup.catalog.kind("painter", Painter{colour != nullptr ? colour->integer() : 0})
      .has(Position{20, 20})
      .vars<&Painter::colour>()
      .check("colour",
             [](const Painter& painter, const Catalog& /*catalog*/) {
               if (painter.colour < 0) throw Error("no such colour");
             })
      .handles<Pointer>()
      .handles("answer");
  say("set up", setup.revision(2), setup.launch.count("mood"), setup.data_folder.empty());
  setup.needs.emplace_back("physics");
  setup.scripts.push_back(setup.scene_folder / "lua");
  setup.assets.push_back(setup.scene_folder / "art");
  setup.controls = "duel";
  setup.window = WindowSettings{.title = "Studio", .size = {320, 180}};
  setup.check = [](const Catalog& catalog) { catalog.assets().sheet_index("moth"); };
  setup.after_tick = [](World& world) {
    if (world.totals().ticks == 2) say("after tick 2");
  };
  setup.after_frame = [](const RenderList& shown) { say("after frame", shown.tick); };
}

void write_gate(const std::string& word) {
  write_atomically("studio/lua/gate.lua", "local WORD = '" + word + "'" + std::string(gate_script));
}

void say_frame(const Scene& scene, World& world) {
  const RenderList& shown = world.output().render;
  for (const auto& hook : scene.after_frame) hook(shown);
  say(shown.camera.offset, shown.previous_camera.scale, world.snapshot().name(pick(shown, *scene.assets, {60, 40})),
      pointer_listener_tag);
  for (const Figure& figure : shown.figures) {
    say("figure", int(figure.form), int(figure.align), figure.screen, figure.flip_x, figure.flip_y, figure.layer,
        figure.at.x, figure.at.y, figure.motion.x, figure.size.x, figure.size.y, figure.angle, figure.stroke,
        figure.flash, figure.opacity, figure.color, figure.sheet, figure.frame, figure.text,
        world.snapshot().name(figure.owner));
  }
}

void play_and_record(const Library& library) {
  Files disk;
  const Scene scene = load_scene(disk, find_scene("studio", library), library);
  say(scene.file.string(), scene.limits.sends, scene.window.title, scene.window.size, scene.window.background,
      scene.controls, scene.own_kinds.size(), scene.sources.revisions.at("studio"), scene.sources.launch.size());
  World world(scene, {.seed = 5, .drawing = true});
  Recorder recorder("studio.rec", scene, 5);
  Mouse mouse;
  for (Tick tick = 1; tick <= 10; ++tick) {
    if (tick == 2 || tick == 6) mouse.add(MouseEvent{"press", {60, 40}, "left"});
    if (tick == 3 || tick == 7) mouse.add({"release", {62, 40}, "left"});
    if (tick == 5) {
      write_gate("again");
      const Scene saved = load_scene(disk, scene.file, library);
      world.reload(saved);
      recorder.reloaded(world, saved);
    }
    mouse.feed(world, *scene.assets);
    recorder.before_tick(world);
    world.step();
    recorder.after_tick(world);
    for (const auto& hook : scene.after_tick) hook(world);
    say_output(world);
    for (const std::uint32_t sound : world.output().sounds) say("sound", scene.assets->sounds[sound].name);
  }
  recorder.finish(world);
  say_frame(scene, world);
  say_totals(world);
}

void replay_it(const Library& library) {
  Replay replay(Files().bytes("studio.rec"), "studio.rec", library, false);
  World world(replay.rewind(), {.seed = replay.seed()});
  while (world.totals().ticks < replay.length() && !replay.divergence()) {
    if (replay.before_tick(world)) say("reloaded after", world.totals().ticks);
    world.step();
    replay.after_tick(world);
  }
  const Divergence divergence = replay.divergence().value_or(Divergence{});
  say(replay.ending() == Replay::Ending::whole, replay.limits_held().size(), divergence.earliest, divergence.latest);
  say_totals(world);
  say_refusal("no recording", [&] { Replay("junk", "junk.rec", library).length(); });
}

void scenes() {
  Files disk;
  const Assets assets = load_assets(disk, {"studio/art"});
  const Sheet& sheet = assets.sheets[assets.sheet_index("moth")];
  const Animation& idle = sheet.animations.at("idle");
  const Sound& sound = assets.sounds[assets.sound_index("chirp")];
  say(sheet.name, sheet.image.string(), sheet.frame_width, sheet.frame_height, sheet.frame_count, sheet.origin,
      idle.frames.size(), idle.ticks_per_frame, idle.loop, sound.file.string());
  Catalog catalog;
  catalog.assets(assets);
  say(catalog.assets().sounds.size());

  write_gate("open");
  write_atomically("studio/scene.toml",
                   "packages = ['studio']\nscripts = []\nstudio = { colour = 255 }\nlimits = { sends = 9 }\n"
                   "object = [{ kind = 'painter', name = 'painter' }, { kind = 'gate', name = 'gate' }]\n");
  const Library library{.packages = {{"studio", Package(set_up_studio)}, {"physics", physics::package()}},
                        .data_folder = Game().data_folder,
                        .launch = {{"mood", "fine"}},
                        .crowd = std::nullopt};
  play_and_record(library);
  replay_it(library);

  write_atomically("studio/gate_test.lua",
                   "test('passes', { scene = true }, function() print(world.get('gate').hinge.turns) end)\n"
                   "test('fails', function() expect(1, 2) end)\n");
  const Scene tested = load_scene(disk, read_document(disk, "studio/scene.toml"), library, {"studio/gate_test.lua"});
  say(is_test_file("gate_test.lua"), is_test_file("gate.lua"));
  run_script_tests(tested, {.threads = 1}, [](const TestResult& result) {
    std::cout << result.printed;
    say(result.name, result.failure.empty());
    return true;
  });
  const Node bad =
      parse_document("packages = ['studio']\nobject = [{ kind = 'painter', colour = -1 }]", "studio/bad.toml");
  say_refusal("a bad colour", [&] { load_scene(disk, bad, library); });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) {
    return run_command_line(argc, argv, {.name = "studio", .packages = {{"studio", set_up_studio}}, .scene = "studio"});
  }
  for (const auto part : {records, values, documents, files, objects, geometry, bodies, scenes}) part();
}
