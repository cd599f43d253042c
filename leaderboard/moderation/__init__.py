"""Reports, the queue, and what moderators decide."""
