"""Classes with private and static members, and classes and instances that serve as prototypes."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""class Base {
#p = @value; #q = 0; y = @value;
static #count = @digit; static #setting = @value; static x = @value;
constructor(x) { this.x = x; }
#twice(v) { return this.#q = v; }
get #half() { return this.#p; }
set #half(v) { this.#p = v; }
static #next() { return ++Base.#count; }
static get #total() { return Base.#count; }
static set #total(v) { Base.#count = v; }
m(a) { @method<+instance +private> }
get z() { @locals return @member<+instance +private>; }
set z(a) { @locals @member_write<+instance +private> }
static m(a) { @method<+private> }
static get z() { @locals return @member<+private>; }
static peek(o) { return @peek; }
static poke(o, a) { @poke }
}
class Derived extends Base {
#own = @value; w = @atom;
constructor(a) { @derived_constructor }
m(a) { @locals return @inherited; }
static n(a) { return super.m(a); }
}
class Stamp extends function (target) { return target; } {
#mark = @digit;
static read(target) { return #mark in target ? target.#mark : -1; }
static bump(target) { return #mark in target ? ++target.#mark : new Stamp(target).x; }
}
const parent = new @class(1), heir = Object.create(parent);"""],
    "class": ["Base", "Derived"],
    "method": ["@locals return @member;", "@locals @member_write return @member;",
               "@locals\n@simple\n@member_write\nreturn short(@e);",
               "@locals if (@rare) { @member_write } return @member;"],
    "member": ["@field", "@field", "(@field++)", "(@field @operator @atom)"],
    "member/private": ["@field", "(@field++)", "Base.#next()"],
    "member/instance": ["this.#twice(a)", "(#p in this)", "this.@name", "@field"],
    "field": ["Base.#count", "Base.#count", "Base.#setting", "Base.#total"],
    "field/instance": ["this.#p", "this.#p", "this.#q", "this.#half"],
    "member_write": ["@field = short(@e);", "@field++;", "@field ^= a;", "[@field] = [a];", "@field ??= a;",
                     "({ x: @field } = { x: a });", "for (@field of [a]);"],
    "peek": ["o.#p", "#p in o ? o.#p : o.#count", "#q in o && o.#half", "o?.#q", "#count in o", "Base.#count"],
    "poke": ["o.#p = a;", "if (#p in o) o.#p++; else Base.#count++;", "o.#half = a;", "Base.#setting = a;"],
    "derived_constructor": ["super(a);", "super(a); this.#own = this.x;", "super(...[a]); this.y = new.target.x;",
                            "if (a) super(1); else super(0.5);", "(() => super(a))();"],
    "inherited": ["super.m(a)", "short(super.m(a) @operator this.#own++)", "super.z", "(super.y = a)",
                  "super.m(@atom) ?? super.z", "this.#own++"],

    "receiver": ["Base", "Derived", "parent", "parent", "new @class(@n)", "@o"],
    "holder": ["Base", "Derived", "Base.prototype", "Derived.prototype", "parent"],
    "object": ["new @class(@value)", "new @class(1)", "parent", "heir", "@class", "Object.create(new Base(1))",
               "Object.freeze(new Base(3))", "Reflect.construct(Base, [1], Plain)"],
    "change": ["@class.prototype.m = pick", "Object.create(o).x", "Object.setPrototypeOf(Plain.prototype, parent)",
               "Base.poke(parent, @value)", "Stamp.bump(@holder)", "Base.m(@value)", "parent.m(@value)",
               "Object.setPrototypeOf(Derived, Plain)", "(class extends Derived {})"],
    "e/private": ["@member"],
    "e/caller": ["@receiver.m(@e)", "@receiver.m(@n)", "@receiver.z", "Derived.n(@n)", "heir.@p", "Derived.x",
                 "new @class(@e).@p", "(@o instanceof @class)", "Base.peek(@receiver)", "Stamp.read(@holder)",
                 "Stamp.bump(@holder)", "new (class extends Base { #v = @n; v() { return this.#v++; } })(1).v()"],
    "simple/caller": ["note(@receiver.m(@n));", "e += @receiver.m(@n) | 0;", "@receiver.z = short(@e);",
                      "Base.poke(@receiver, @n);", "@v = short(@receiver.z);", "note(Stamp.bump(@holder));"],
}
