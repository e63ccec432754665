// Who may do what.

/**
 * @param {User} user
 * @param {unknown} actor
 * @returns {asserts actor is Actor}
 */
export function requireOwner(user, actor) {
  if (!(actor instanceof Actor)) throw new Error("Select a character's token first.");
  if (!actor.testUserPermission(user, "OWNER")) throw new Error("You do not control that character.");
}

/**
 * @param {User} user
 * @param {string} action
 */
export function requireGm(user, action) {
  if (!user.isGM) throw new Error(`Only the GM can ${action}.`);
}
