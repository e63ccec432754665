"""Playing by the tables. Start at ``checks.check``, and then ``resolver.Resolution.play``."""
