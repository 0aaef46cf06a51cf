"""What can be measured of a pattern: statistics, class, behaviour and form."""
