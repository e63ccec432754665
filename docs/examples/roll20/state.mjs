// Every script in a game shares `state`, so this one keeps to a single key.

export function ownState() {
  if (!state.FortuneLuck) state.FortuneLuck = { lucks: {}, party: [] };
  // The state of an earlier version may lack these.
  if (!state.FortuneLuck.doublesFixed) state.FortuneLuck.doublesFixed = {};
  if (!state.FortuneLuck.latestRollerIds) state.FortuneLuck.latestRollerIds = {};
  return state.FortuneLuck;
}
