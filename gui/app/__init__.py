"""The program around the tabs: launch, window, menus, preferences and self-test."""
