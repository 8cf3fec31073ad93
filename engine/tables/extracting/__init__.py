"""From a sheet and a reading to studies. `rows_to_studies` is the way in."""
