"""The project as git has it: an earlier site to compare with, and which translations have fallen behind."""
