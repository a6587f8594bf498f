"""A learner who wanders through a small course at random, and a model of what they should see."""
