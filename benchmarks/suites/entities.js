// A small arena game: classes, vectors, a spatial grid, events, and entities that come and go.
"use strict";

const ARENA = 512, CELL = 32;

class Vector {
    constructor(x = 0, y = 0) {
        this.x = x;
        this.y = y;
    }
    get length() { return Math.sqrt(this.x * this.x + this.y * this.y); }
    plus({ x, y }) { return new Vector(this.x + x, this.y + y); }
    minus({ x, y }) { return new Vector(this.x - x, this.y - y); }
    times(factor) { return new Vector(this.x * factor, this.y * factor); }
    toLength(length) { return this.times(length / (this.length || 1)); }
}

class Entity {
    #health;
    velocity = new Vector();

    constructor(position, health, radius) {
        this.position = position;
        this.radius = radius;
        this.#health = health;
    }
    get isAlive() { return this.#health > 0; }
    hurt(amount) { this.#health -= amount; }
    touch(other) { }
    update(world) {
        const { x, y } = this.position.plus(this.velocity);
        this.position = new Vector((x + ARENA) % ARENA, (y + ARENA) % ARENA);
    }
}

class Rock extends Entity {
    constructor(position, velocity) {
        super(position, 12, 9);
        this.velocity = velocity;
    }
    touch(other) {
        if (other instanceof Ship)
            other.hurt(1);
    }
}

class Bullet extends Entity {
    constructor(owner, direction) {
        super(owner.position, 30, 1);
        this.owner = owner;
        this.velocity = direction.toLength(6);
    }
    touch(other) {
        if (other === this.owner || other instanceof Bullet)
            return;
        other.hurt(4);
        this.hurt(Infinity);
    }
    update(world) {
        super.update(world);
        this.hurt(1);
    }
}

class Ship extends Entity {
    cooldown = 0;

    constructor(position, team) {
        super(position, 40, 5);
        this.team = team;
    }
    update(world) {
        const target = world.near(this).find(other => other.team !== this.team && other.radius > 1);
        const heading = target?.position.minus(this.position) ?? new Vector(1, this.team - 0.5);
        this.velocity = this.velocity.times(0.9).plus(heading.toLength(0.2));
        if (target && --this.cooldown < 0) {
            this.cooldown = 6;
            world.spawn(new Bullet(this, heading));
        }
        super.update(world);
    }
}

class World {
    entities = [];
    #grid = new Map();
    #listeners = { spawn: [], death: [] };

    on(event, listener) { this.#listeners[event].push(listener); }
    emit(event, ...details) { this.#listeners[event].forEach(listener => listener(...details)); }
    spawn(entity) {
        this.entities.push(entity);
        this.emit("spawn", entity);
    }
    static cellOf({ position }) {
        return Math.floor(position.y / CELL) * (ARENA / CELL) + Math.floor(position.x / CELL);
    }
    near(entity) { return this.#grid.get(World.cellOf(entity)) ?? []; }

    step() {
        this.#grid.clear();
        for (const entity of this.entities) {
            const cell = World.cellOf(entity);
            if (!this.#grid.has(cell))
                this.#grid.set(cell, []);
            this.#grid.get(cell).push(entity);
        }
        for (const entity of [...this.entities]) {
            for (const other of this.near(entity)) {
                const reach = entity.radius + other.radius;
                if (other !== entity && entity.position.minus(other.position).length < reach)
                    entity.touch(other);
            }
            entity.update(this);
        }
        this.entities = this.entities.filter(entity => entity.isAlive || this.emit("death", entity));
    }
}

function createGame() {
    const random = randomSource(7), world = new World(), counts = { spawn: 0, death: 0 };
    const somewhere = () => new Vector(random.next() * ARENA, random.next() * ARENA);
    for (const event of Object.keys(counts))
        world.on(event, () => counts[event]++);
    const step = () => {
        while (world.entities.length < 600) {
            world.spawn(random.next() < 0.4 ? new Ship(somewhere(), random.below(2))
                : new Rock(somewhere(), new Vector(random.next() - 0.5, random.next() - 0.5)));
        }
        world.step();
        check(counts.spawn - counts.death === world.entities.length, "the census");
    };
    return { world, counts, step };
}

function workload() {
    const { world, counts, step } = createGame();
    for (let frame = 0; frame < 300; frame++)
        step();
    return `${counts.death} ${digest(world.entities.map(each => each.position.x.toFixed(3)).join())}`;
}
