// Where the players are looking. From version 14 a scene has floors, which Foundry calls levels.
// In version 13 each floor below is undefined, so they are all the same.

/** @typedef {{sceneId?: string | null, floorId?: string | null}} View */

/**
 * With no player online, it is what they will find when they come.
 * @returns {View[]}
 */
export function playersViews() {
  const players = game.users.filter((user) => user.active && !user.isGM);
  if (players.length === 0) return [openingView()];
  return players.map(viewOf);
}

/**
 * @param {TokenDocument} token
 * @param {View} view
 */
export function isInView(token, { sceneId, floorId }) {
  // @ts-expect-error The types are those of version 13.
  return token.parent?.id === sceneId && token.level === floorId;
}

/** @param {User} player */
function viewOf(player) {
  if (!player.viewedScene) return openingView();
  // @ts-expect-error The types are those of version 13.
  return { sceneId: player.viewedScene, floorId: player.viewedLevel };
}

function openingView() {
  const scene = game.scenes.active;
  // @ts-expect-error The types are those of version 13.
  return { sceneId: scene?.id, floorId: scene?.initialLevel?.id };
}
