"""What the operator decides for the whole site: its name, who may join, its word list and maintenance."""
