// The three games of examples/three_games.py. `fields` names the settings that each one reads.

export const GAME_ROLLS = {
  d20: { pool: [20], fields: ["bonus", "target"], grade: gradeAttack, score: sumOf },
  "2d6": { pool: [6, 6], fields: ["move_stat"], grade: gradeMove, score: sumOf },
  d100: { pool: [100], fields: ["skill"], grade: gradeUnderSkill, score: (faces) => -sumOf(faces) },
};

function sumOf(faces) {
  return faces.reduce((sum, face) => sum + face);
}

function gradeAttack([face], { bonus, target }) {
  if (face === 1) return "exceptional_failure";
  if (face === 20) return "exceptional_success";
  return face + bonus >= target ? "success" : "failure";
}

function gradeMove([first, second], { move_stat: stat }) {
  const total = first + second + stat;
  if (total >= 10) return "special_success";
  return total >= 7 ? "success" : "failure";
}

function gradeUnderSkill([face], { skill }) {
  if (face === 100) return "exceptional_failure";
  if (face <= Math.floor(skill / 5)) return "special_success";
  return face <= skill ? "success" : "failure";
}

/** Every way in which a pool can fall. */
export function allThrows(pool) {
  if (pool.length === 0) return [[]];
  const [sides, ...otherDice] = pool;
  const throws = [];
  for (const otherFaces of allThrows(otherDice)) {
    for (let face = 1; face <= sides; face++) throws.push([face, ...otherFaces]);
  }
  return throws;
}
