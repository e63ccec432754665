"""Every sentence that tells a result, in English. The kit's ``wording.json`` is made from it.

A message with a {count} may have several forms: for an exact number, for an ending such as
``*1``, and for any ``other`` number.
"""

MESSAGES: dict[str, str | dict[str, str]] = {
    "check.headline": "{grade}: rolled {faces}, with luck at {level}.",
    "check.headline_no_roll": "{grade}: no roll, with luck at {level}.",
    "check.headline_game": (
        "{grade}: rolled {game_faces}, with luck at {level} and luck dice {faces}."
    ),
    "check.headline_chance": (
        "{grade}: a chance of {chance}, with luck at {level} and luck dice {faces}."
    ),
    "check.charm": "With a charm of {charm}, this check is played at {level}.",
    "check.charm_idle": "A charm of {charm} changes nothing at this level.",
    "check.narrated": "Every {nth} check here is told, not rolled, and this is one.",
    "check.escape_wait": {
        "1": "The next throw that could change this luck is {count} check away.",
        "other": "The next throw that could change this luck is {count} checks away.",
    },
    "check.escape_up_found": "The dice only look for a way up, and find one.",
    "check.escape_up_missed": "The dice only look for a way up, and find none.",
    "check.escape_down_found": "The dice only look for a way down, and find one.",
    "check.escape_down_missed": "The dice only look for a way down, and find none.",
    "check.reread": "At this level the dice read as {faces}.",
    "check.pull": "On every {nth} check this luck pulls {toward}.",
    "check.companion": "A companion at {level} pulls {toward}.",
    "check.companion_nth": "A companion at {level} pulls {toward}, as on every {nth} check.",
    "check.companion_named": "The luck of {names}, at {level}, pulls {toward}.",
    "check.companion_nth_named": (
        "The luck of {names}, at {level}, pulls {toward}, as on every {nth} check."
    ),
    "check.pulls_cancel": "The pulls cancel out.",
    "check.kept": "The {die} is {face}, against difficulty {difficulty}: {grade}.",
    "check.kept_modified": (
        "The {die} is {face}, {modifier} for the modifier, making {value} against difficulty "
        "{difficulty}: {grade}."
    ),
    "check.kept_adjusted": (
        "The {die} is {face}, {adjustment} for the {other_die}, making {value} against "
        "difficulty {difficulty}: {grade}."
    ),
    "check.kept_modified_adjusted": (
        "The {die} is {face}, {modifier} for the modifier, {adjustment} for the {other_die}, "
        "making {value} against difficulty {difficulty}: {grade}."
    ),
    "check.game_middle": (
        "Luck keeps its middle die, so the one throw of {game_faces} stands: {grade}."
    ),
    "check.game_low": {
        "2": (
            "Luck keeps its low die, so of {count} throws ({throws}) the first with the worse "
            "grade counts. It is {game_faces}: {grade}."
        ),
        "other": (
            "Luck keeps its low die, so of {count} throws ({throws}) the first with the worst "
            "grade counts. It is {game_faces}: {grade}."
        ),
    },
    "check.game_high": {
        "2": (
            "Luck keeps its high die, so of {count} throws ({throws}) the first with the better "
            "grade counts. It is {game_faces}: {grade}."
        ),
        "other": (
            "Luck keeps its high die, so of {count} throws ({throws}) the first with the best "
            "grade counts. It is {game_faces}: {grade}."
        ),
    },
    "check.game_low_scored": {
        "2": (
            "Luck keeps its low die, so of {count} throws ({throws}) the worse counts. "
            "It is {game_faces}: {grade}."
        ),
        "other": (
            "Luck keeps its low die, so of {count} throws ({throws}) the worst counts. "
            "It is {game_faces}: {grade}."
        ),
    },
    "check.game_high_scored": {
        "2": (
            "Luck keeps its high die, so of {count} throws ({throws}) the better counts. "
            "It is {game_faces}: {grade}."
        ),
        "other": (
            "Luck keeps its high die, so of {count} throws ({throws}) the best counts. "
            "It is {game_faces}: {grade}."
        ),
    },
    "check.chance_middle": "Luck keeps its middle die, so the one try stands: {grade}.",
    "check.chance_low": {
        "2": "Luck keeps its low die, so the worse of {count} tries counts: {grade}.",
        "other": "Luck keeps its low die, so the worst of {count} tries counts: {grade}.",
    },
    "check.chance_high": {
        "2": "Luck keeps its high die, so the better of {count} tries counts: {grade}.",
        "other": "Luck keeps its high die, so the best of {count} tries counts: {grade}.",
    },
    "check.game_total": "The total is {total}, and the target is {target} or more.",
    "check.game_total_under": "The total is {total}, and the target is {target} or less.",
    "check.game_targets": "The total is {total}, and the targets are {targets} or more.",
    "check.game_targets_under": "The total is {total}, and the targets are {targets} or less.",
    "check.game_crit": "A natural {natural} is a critical, whatever the total.",
    "check.game_fumble": "A natural {natural} is a fumble, whatever the total.",
    "check.ignored": "No die is kept: the pattern alone decides.",
    "check.face": "A roll of {face} turns {before} into {after}.",
    "check.face_nth": "The {nth} roll of {face} turns {before} into {after}.",
    "check.face_game": "A {face} on the luck dice turns {before} into {after}.",
    "check.face_nth_game": "The {nth} roll of {face} on the luck dice turns {before} into {after}.",
    "check.pattern_clause": "With {pattern}, {before} becomes {after}.",
    "check.pattern_clause_nth": "With {pattern} for the {nth} time, {before} becomes {after}.",
    "check.pattern": "That is {pattern}.",
    "check.pattern_game": "The luck dice make {pattern}.",
    "check.reversed": "This time it acts in reverse.",
    "check.barred": "Its shift of {shift} does not count at this level.",
    "check.restart": "The level's tallies start again.",
    "shift.stays": "Luck stays at {level}.",
    "shift.rises": "Luck rises by {count} to {level}.",
    "shift.rises_to_end": "Luck rises by {count} and stops at {level}.",
    "shift.falls": "Luck falls by {count} to {level}.",
    "shift.falls_to_end": "Luck falls by {count} and stops at {level}.",
    "omen.stays": "The omen comes true: luck stays at {level}.",
    "omen.rises": "The omen comes true: luck rises by {count} to {level}.",
    "omen.rises_to_end": "The omen comes true: luck rises by {count} and stops at {level}.",
    "omen.falls": "The omen comes true: luck falls by {count} to {level}.",
    "omen.falls_to_end": "The omen comes true: luck falls by {count} and stops at {level}.",
    "omen.nears": {
        "1": "An omen is {count} check away.",
        "other": "An omen is {count} checks away.",
    },
    "omen.waits": "The omen waits until luck leaves {level}.",
    "secret.headline": "{grade}: rolled {faces}.",
    "secret.headline_no_roll": "{grade}: no roll.",
    "secret.headline_chance": "{grade}: a chance of {chance}.",
    "secret.game_overruled": "That would be {natural}, but fate has other plans.",
    "secret.vane": "The vane turns: a change is on the wind.",
    "amount.fixed": "The amount is {total}.",
    "amount.total": "The amount is {total}: rolled {faces} for {roll}.",
    "amount.highest": "Luck takes the highest total of {count} throws ({throws}).",
    "amount.lowest": "Luck takes the lowest total of {count} throws ({throws}).",
    "preview.narrated": "The next check is told, not rolled.",
    "preview.throws": "The next check throws {pool}.",
    "preview.keeps": "The next check throws {pool}, and keeps the {die}.",
    "preview.escape_up": "The next check throws {pool}, only to look for a way up.",
    "preview.escape_down": "The next check throws {pool}, only to look for a way down.",
    "preview.game_throws": "A game's own roll is thrown {count} times.",
    "preview.charm": "With a charm of {charm}, it is played at {level}.",
    "preview.narration": "The {nth} check from now is told, not rolled.",
    "preview.pull": "On the {nth} check from now, this luck pulls {toward}.",
    "preview.companion": "On the {nth} check from now, a companion pulls {toward}.",
    "preview.face": {
        "1": "There is an extra effect on the next roll of {face}.",
        "other": "There is an extra effect after {count} more rolls of {face}.",
    },
    "preview.pattern": {
        "1": "There is an extra effect on the next counted throw of {pattern}.",
        "other": "There is an extra effect after {count} more counted throws of {pattern}.",
    },
    "preview.patterns": {
        "1": "There is an extra effect on the next of the patterns that are counted together.",
        "other": (
            "There is an extra effect after {count} more of the patterns that are counted together."
        ),
    },
    "preview.karma": "Karma: {stance}.",
    "karma.penalty": "penalty",
    "karma.optional_penalty": "optional penalty",
    "karma.optional_bonus": "optional bonus",
    "karma.bonus": "bonus",
    "vane.pending": "The vane does not stir: an omen is already on its way.",
    "vane.turns": "The vane turns on {pool}: the {nth} throw, {faces}, is {pattern}.",
    "vane.calm": {
        "1": "The winds are calm: {count} throw of {pool}, and no omen.",
        "other": "The winds are calm: {count} throws of {pool}, and no omen.",
    },
    "vane.omen": {
        "1": "Luck will shift by {shift} in {count} check.",
        "other": "Luck will shift by {shift} in {count} checks.",
    },
    "vane.omen_waits": {
        "1": (
            "The omen waits until luck leaves {level}. Its shift of {shift} comes {count} check "
            "after that."
        ),
        "other": (
            "The omen waits until luck leaves {level}. Its shift of {shift} comes {count} checks "
            "after that."
        ),
    },
    "fortune.one_die": "{outcome}: rolled {faces}.",
    "fortune.highest": "{outcome}: rolled {faces}; the highest is {face}.",
    "fortune.lowest": "{outcome}: rolled {faces}; with no dice to spend, the lowest is {face}.",
    "fortune.meaning": "{for_roller} Amount: {how_much}. Quality: {how_good}.",
    "fortune.thrown_by": "The dice are thrown by the {thrower}.",
    "thrown_by.own_player": "The character's own player throws the dice.",
    "thrown_by.most_connected_player": "The player most connected to the outcome throws the dice.",
    "thrown_by.nominated_player": "A player nominated by the group throws the dice.",
    "party.roller": "{name}: {result}",
    "party.touched": "It also touches {names}.",
    "untyped.luck_dice": "The luck dice were not typed, so the program threw them.",
    "untyped.game_dice": "The game's dice were not typed, so the program threw them.",
    "pattern.triple": "triple {face}s",
    "pattern.sequence": "the sequence {faces}",
    "pattern.double_low": "double {face}s low",
    "pattern.double_high": "double {face}s high",
    "die.low": "low die",
    "die.middle": "middle die",
    "die.high": "high die",
    "toward.low": "low",
    "toward.middle": "to the middle",
    "toward.high": "high",
    "ordinal": {
        "*1": "{count}st",
        "*2": "{count}nd",
        "*3": "{count}rd",
        "*11": "{count}th",
        "*12": "{count}th",
        "*13": "{count}th",
        "other": "{count}th",
    },
    "separator.items": ", ",
    "separator.throws": "; ",
    "level": "{name} ({number})",
    "level.1": "Catastrophic",
    "level.2": "Disastrous",
    "level.3": "Extreme Misfortune",
    "level.4": "Exceptional Misfortune",
    "level.5": "Very Bad",
    "level.6": "Bad",
    "level.7": "Below Average",
    "level.8": "Average",
    "level.9": "Above Average",
    "level.10": "Good",
    "level.11": "Very Good",
    "level.12": "Exceptional Fortune",
    "level.13": "Extreme Fortune",
    "level.14": "Miraculous",
    "level.15": "Charmed Life",
    "grade.catastrophic_failure": "catastrophic failure",
    "grade.exceptional_failure": "exceptional failure",
    "grade.special_failure": "special failure",
    "grade.failure": "failure",
    "grade.success": "success",
    "grade.special_success": "special success",
    "grade.exceptional_success": "exceptional success",
    "grade.miraculous_success": "miraculous success",
    "outcome.failure": "failure",
    "outcome.weak_success": "weak success",
    "outcome.strong_success": "strong success",
}
