---@meta
-- Troupe's script API, for the Lua language server. docs/scripts.md is the full reference.

---@alias Address string|Ref A name reaches whoever holds it; a ref reaches one object only.
---@alias Fields table<string, any>
---@alias Timer integer

---What `fork` gives, for `join` and `cancel`.
---@class Fork

---The types of message, as a list, and then any of these.
---@class Filter
---@field [integer] string
---@field timeout? integer With 0, it looks only at this turn's inbox.
---@field from? Address
---@field where? fun(message: any, from: Ref?, type: string): any

---A point or direction. It cannot be changed; x goes right and y goes down.
---@class Vec
---@field x number
---@field y number
---@field length fun(self: Vec): number
---@field dot fun(self: Vec, other: Vec): number
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(number): Vec
---@operator div(number): Vec
---@operator unm: Vec

---Another object, as the last tick left it. Any other key is a component, or nil if the object has none.
---`<` compares refs by birth order.
---@class Ref
---@field alive boolean
---@field name string?
---@field kind string?
---@field [string] any

---The object whose turn it is. Any other key is one of its vars or components.
---A component is a live view: kept in a variable, it shows every later change.
---@class Self
---@field name string
---@field kind string
---@field ref Ref
---@field parent Ref?
---@field age integer How many turns it has had, from 1.
---@field [string] any
self = {}

---Handlers, by message type. Return true to keep the message from the behaviours that this kind uses.
---@type table<string, fun(message: any, from: Ref?): boolean?>
on = {}

---@class Kind
---@field name string
---@field tags? string[]
---@field has? table<string, Fields> Public components, and their starting values.
---@field vars? Fields Private data. Each default gives the type.
---@field uses? string[] Other kinds, as behaviours.
---@field on_crash? "restart"|"stop"|"halt"

---Declares this file's kind.
---@param declaration Kind
function kind(declaration) end

---Declares a message type. Each default gives its field's type.
---@param name string
---@param fields? Fields
function message(name, fields) end

---Declares a component. Each default gives its field's type.
---@param name string
---@param fields? Fields
function component(name, fields) end

---@param x? number
---@param y? number
---@return Vec
---@overload fun(position: { x: number, y: number }): Vec
function vec(x, y) end

---The empty ref, as the default of a ref field.
---@return Ref
function ref() end

---An empty list of the sample's type, as the default of a list field.
---@generic T
---@param sample T
---@return T[]
function list(sample) end

---Sends a message, which arrives in the next tick.
---@param to Address
---@param type string
---@param fields? Fields
function send(to, type, fields) end

---Sends a message to everyone who has the tag.
---@param tag string
---@param type string
---@param fields? Fields
function broadcast(tag, type, fields) end

---Asks for a new object, which is born when this tick commits.
---@param kind string
---@param values? Fields Components, vars, and name, tags, replace, linked.
---@return Ref
function spawn(kind, values) end

---Ends this object, once the calling function returns or waits.
function die() end

---@param who Address|{ tag: string }
function kill(who) end

---Asks for a `down` notice when the object goes.
---@param who Address
function watch(who) end

---Holds the tag's objects until resume().
---@param tag string
function pause(tag) end

---@param tag string
function resume(tag) end

---Ends the run after this tick.
function quit() end

---Sends this object a message, `ticks` from now.
---@param ticks integer
---@param type string
---@param fields? Fields
---@return Timer
function after(ticks, type, fields) end

---Sends this object a message every `ticks` ticks.
---@param ticks integer
---@param type string
---@param fields? Fields
---@return Timer
function every(ticks, type, fields) end

---@param timer_or_fork Timer|Fork|nil
function cancel(timer_or_fork) end

---In a sequence: goes on `ticks` turns from now.
---@param ticks integer
function wait(ticks) end

---In a sequence: calls the test now and in each later turn, until it holds.
---@param test fun(): any
---@param timeout? integer
---@return boolean held False if the time ran out.
function wait_until(test, timeout) end

---In a sequence: waits for a message of a later turn. Given a filter, it looks first at this turn's inbox.
---@param type string
---@param timeout? integer
---@return any message Nil if the time ran out.
---@return Ref? from
---@overload fun(filter: Filter): message: any, from: Ref?, type: string?
function receive(type, timeout) end

---In a sequence: sends a question, and waits for the reply.
---@param to Address
---@param type string
---@param fields? Fields
---@param timeout? integer
---@return any answer Nil if there is none.
---@return Ref|"gone"|"timeout" from_or_why
function ask(to, type, fields, timeout) end

---Answers the message that is being handled, or the one that this sequence last received.
---@param type string
---@param fields? Fields
function reply(type, fields) end

---Starts `fn(...)` as another sequence of this behaviour, later in this turn.
---@param fn function
---@param ... any
---@return Fork
function fork(fn, ...) end

---In a sequence: waits for the fork's end, and gives its results.
---@param forked Fork
---@return any ...
function join(forked) end

---Drops this behaviour's sequence and forks, and starts `fn(...)` in their place.
---@param fn function
---@param ... any
function switch(fn, ...) end

---@param name string
---@param manner? { volume?: number, pitch?: number, pan?: number }
function sound(name, manner) end

---Everyone, as the last tick left them. Lists come in birth order.
---@class World
---@field tick integer
world = {}

---@param name Address
---@return Ref?
function world.get(name) end

---@param tag string
---@return Ref[]
function world.tagged(tag) end

---The objects that have all of these components.
---@param ... string
---@return Ref[]
function world.with(...) end

---The objects whose `position` is within the radius.
---@param x number
---@param y number
---@param radius number
---@return Ref[]
---@overload fun(centre: Vec, radius: number): Ref[]
function world.near(x, y, radius) end

---@class Figure
---@field at? Vec From the object's position.
---@field opacity? number
---@field layer? integer
---@field screen? boolean Measure in view pixels, and ignore the camera.

---@class Sprite: Figure
---@field image string
---@field animation? string
---@field time? integer Ticks into the animation; by default, since the object's birth.
---@field frame? integer
---@field angle? number
---@field scale? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field tint? integer 0xRRGGBB
---@field flash? number From 0 to 1: how white.

---@class Text: Figure
---@field text string
---@field size? integer
---@field align? "left"|"center"|"right"
---@field color? integer 0xRRGGBB
---@field outline? boolean
---@field font? string Among the assets; `size` is then its em.
---@field width? integer Break lines to fit so many view pixels.

---@class Rectangle: Figure
---@field size? Vec
---@field angle? number
---@field color? integer 0xRRGGBB
---@field stroke? number Draw only a rim this wide.

---@class Circle: Figure
---@field radius? number
---@field color? integer 0xRRGGBB
---@field stroke? number Draw only a rim this wide.

---@class Line: Figure
---@field to? Vec
---@field color? integer 0xRRGGBB
---@field stroke? number

---@class Camera
---@field offset? Vec
---@field scale? number
---@field follow? Ref Measure the offset from where this tick leaves that object.

---@class Map: Figure
---@field map string
---@field layers? string[] By default, all that are visible.
---@field scale? number
---@field tint? integer 0xRRGGBB

---@class Particles: Figure
---@field count? integer
---@field life? integer In ticks.
---@field speed? number The highest, in units a tick.
---@field angle? number The middle of the fan that they fly in.
---@field spread? number The width of that fan.
---@field gravity? Vec
---@field image? string With none, they are squares.
---@field size? number A square's side.
---@field scale? number A sprite's.
---@field color? integer 0xRRGGBB

---A draw lasts one tick.
draw = {}

---@param sprite Sprite
function draw.sprite(sprite) end

---@param text Text
function draw.text(text) end

---@param rectangle Rectangle
function draw.rectangle(rectangle) end

---@param circle Circle
function draw.circle(circle) end

---@param line Line
function draw.line(line) end

---@param camera Camera
function draw.camera(camera) end

---@param map Map
function draw.map(map) end

---These go on by themselves: one call is a burst, and a call in every tick a trail.
---@param particles Particles
function draw.particles(particles) end

-- The rest is for *_test.lua files.

---Declares a test, which runs as a sequence in a fresh world.
---@param name string
---@param fn fun()
---@overload fun(name: string, options: { scene?: boolean, timeout?: integer }, fn: fun())
function test(name, fn) end

---Taps a key: the object gets the command's press and release in the next tick.
---@param who Address
---@param command string
function press(who, command) end

---@param who Address
---@param command string
function hold(who, command) end

---@param who Address
---@param command string
function release(who, command) end

---Fails the test unless the two match. Of a record, only the expected fields are compared.
---@param actual any
---@param expected any
function expect(actual, expected) end

---@class MailFilter
---@field type? string
---@field to? Address
---@field from? Address
---@field fields? Fields

---The mail that has arrived anywhere since the test began.
---@param filter? MailFilter
---@return { tick: integer, type: string, from: Ref?, to: Ref, fields: any }[]
function mail(filter) end

---Fails the test unless such mail has arrived.
---@param filter MailFilter
function expect_mail(filter) end
