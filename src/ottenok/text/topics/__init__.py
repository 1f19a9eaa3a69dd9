"""The topic that an opinion's target belongs to."""

from ottenok.text.topics.phrases import topic_key, topic_of

__all__ = ["topic_key", "topic_of"]
