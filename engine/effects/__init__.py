"""From what papers print to an estimate and its standard error."""
