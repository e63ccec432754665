export type Options = {
    sequences: boolean;
    any_die: boolean;
    restart_tallies: boolean;
    reverse_sequences: boolean;
};
export type Grade = "catastrophic_failure" | "exceptional_failure" | "special_failure" | "failure" | "success" | "special_success" | "exceptional_success" | "miraculous_success";
export type Direction = "up" | "down";
export type Die = "low" | "middle" | "high";
export type Pull = {
    die: Die;
    every: string | null;
};
export type Effect = {
    at_most: Grade | null;
    at_least: Grade | null;
    events: Array<string>;
    already: Array<string>;
};
export type Level = {
    narration: {
        grade: Grade;
        event: string;
        every: string | null;
    } | null;
    escape: {
        direction: Direction;
        every: string | null;
    } | null;
    keep: Pull | null;
    adjust: {
        kept: Die;
        by: Die;
        times: number;
    } | null;
    on_face: {
        face: number;
        always: Effect | null;
        every: string | null;
        then: Effect | null;
    } | null;
    companions: Pull | null;
    reach: number;
    sequences_need: Array<number>;
    only_shifts: Direction | null;
    karma: string;
};
export type Pattern = {
    shift: number;
    events: Array<string>;
    instead: Grade | null;
    up_to_level: number | null;
    still: "success" | "failure" | null;
    every: string | null;
    then: Effect | null;
    naturally: Partial<Record<Grade, string>>;
};
export type LuckEvent = {
    narrator: string;
    touches: string;
    good: boolean;
    text: string;
    reach: number;
    data?: any;
};
export type Band = {
    low: number | null;
    high: number | null;
};
export type Outcome = {
    low: number;
    high: number;
    for_roller: string;
    how_much: string;
    how_good: string;
};
export type FortuneTables = {
    sides: number;
    no_stat_dice: number;
    empty_pool_dice: number;
    outcomes: Record<string, Outcome>;
    entities: Record<string, {
        stats: Array<string>;
        thrown_by: string;
    }>;
    modifiers: Record<string, {
        applies: boolean;
    }>;
};
export type Tables = {
    format?: string;
    version?: number;
    options: Options;
    levels: Record<string, Level>;
    patterns: Record<string, Pattern>;
    tallies: Record<string, number>;
    die_types: Record<string, {
        tendency: string;
        shows_zero: boolean;
    }>;
    die_counts: Record<string, {
        stability: string;
    }>;
    events: Record<string, LuckEvent>;
    margins: Record<string, Band>;
    karma: Record<string, Band>;
    vane: {
        throws: number;
        fewest_dice: number;
    };
    fortune: FortuneTables;
};
export type PresetChanges = Record<"tempered" | "unnarrated" | "fair" | "no_luck", object>;
