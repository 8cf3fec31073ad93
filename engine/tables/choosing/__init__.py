"""From a sheet to its reading, or to a question. `best_reading` is the way in.

It takes a `column_inventory`, makes `proposals` within what was `named_by_user`, weeds them by
`cross_checks` and orders them by `ranking`. If none is clearly best, `questions` words the choice.
`unpoolable`, `other_designs` and `marked_rows` stop tables that no choice of columns would mend.
"""
