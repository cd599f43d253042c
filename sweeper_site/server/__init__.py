"""Everything that touches Daphne, Twisted or Autobahn."""
