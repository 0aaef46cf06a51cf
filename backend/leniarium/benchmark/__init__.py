"""`leniarium bench`: each piece of work beside its baseline, in one run and on the same cores."""
