"""No-guess boards and mine odds, worked out in other processes, which cannot harm this one."""
