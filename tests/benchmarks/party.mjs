// How the cost of a JavaScript party's check grows with the party.
import { FAIR, Party, Rulebook } from "../../docs/examples/javascript/fortune-luck.mjs";

function millisecondsAmong(size) {
  const members = Array.from({ length: size }, (_, number) => [`Extra ${number}`, {}]);
  let party = new Party(new Rulebook(FAIR), Object.fromEntries(members), null, { seed: 1 });
  let best = Infinity;
  for (let round = 0; round < 10; round++) {
    const start = performance.now();
    for (let turn = 0; turn < 500; turn++) party = party.play(`Extra ${turn % size}`).party;
    best = Math.min(best, (performance.now() - start) / 500);
  }
  return best;
}

const few = millisecondsAmong(100);
const many = millisecondsAmong(1000);
const ratio = (many / few).toFixed(1);
console.log(`Party.play among 1,000 ${many.toFixed(3)} ms, ${ratio}x as long as among 100`);
