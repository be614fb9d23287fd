// The game's rules, for game_loop.c. Edit and save this while the game runs.
import { say } from "game";

// The state outlives each version of this file.
export function update(state, seconds) {
    state.height ??= 1;
    state.speed = (state.speed ?? 0) - 9.8 * seconds;
    state.height += state.speed * seconds;
    if (state.height < 0) {
        state.height = 0;
        state.speed *= -0.9;
        state.bounces = (state.bounces ?? 0) + 1;
        say(`bounce ${state.bounces}`);
    }
}
