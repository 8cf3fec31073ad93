"""Charts, tables and sentences as plain data. No Qt, and no text is ever read as markup."""
