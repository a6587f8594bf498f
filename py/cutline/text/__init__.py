"""Numbers, words and sentences, as people read them."""
