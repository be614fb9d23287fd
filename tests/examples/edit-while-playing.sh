# Runs the game loop that is named, and saves a new script each time it has answered the last one.
cd "$(mktemp -d)" || exit
trap 'kill "$game"; rm -r "$PWD"' EXIT
save() { echo "import { say } from 'game'; let isDone; $1" > new && mv new rules.mjs; }
once() { save "export function update(state) { if (!isDone) { isDone = true; $1 } }"; }
show() { read -r line <&3 && echo "$line"; }

once "state.score = 7; say('first')"
mkfifo output
"$1" rules.mjs > output &
game=$!
exec 3< output
show && show
save "export function {" && show
once "for (;;);" && show && show
once "say('kept ' + state.score)" && show && show
