"""Classes: groups with pupils, whose teacher makes their accounts and sets them homework."""
