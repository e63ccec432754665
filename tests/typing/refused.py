"""Mistakes that a user's mypy and pyright must both catch: one on each marked line."""

import fortune_luck as fl
from fortune_luck import analysis, tables

fl.STANDARD.with_options(sequnces=False)  # refused
fl.STANDARD.with_options(sequences="no")  # refused
fl.STANDARD.with_pattern("triple:6", shift="far")  # refused
fl.STANDARD.with_pattern("triple:6", shfit=1)  # refused
fl.STANDARD.with_level(5, reach="x")  # refused
fl.STANDARD.with_rows(tables.Pull(fl.Die.LOW))  # refused
fl.Luck().with_changes(levle=3)  # refused
tables.PatternRule("triple:6", shift="far")  # refused
fl.GameRoll("d20", lambda faces: True)  # refused
fl.Party({}).check("Mara", dificulty=7)  # refused
fl.Campaign().check("Mara", charm="+2")  # refused
fl.preview(fl.Luck(), difficulty=7)  # refused
analysis.long_run(fl.Luck(), modifer=1)  # refused
fl.chekc(fl.Luck())  # refused
analysis.long_run(fl.Luck()).levels["15"]  # refused
