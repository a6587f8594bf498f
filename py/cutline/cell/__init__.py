"""Running a learner's code, so that whatever it does ends in a result that a page can show."""
