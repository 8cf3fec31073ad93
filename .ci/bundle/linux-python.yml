# What the Linux bundle takes from the machine that builds it. conda-forge makes these for an old
# glibc, whereas a distribution's own need one about as new as itself.
name: bundle
channels: [conda-forge]
dependencies:
  - python=3.12
  - pip
  - xcb-util
  - xcb-util-cursor
  - xcb-util-keysyms
  - xcb-util-wm
