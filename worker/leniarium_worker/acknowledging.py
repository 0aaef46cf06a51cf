"""Keeping a worker listening after Redis has been away."""

# mypy: allow-untyped-calls

from kombu.transport import redis, virtual


class ForgivingQoS(redis.QoS):
    """kombu frees a message's prefetch slot only once Redis has taken the acknowledgement.

    A worker has one slot, so a task that ended while Redis was down would be its last.
    """

    def ack(self, delivery_tag: str) -> None:
        try:
            super().ack(delivery_tag)
        except Exception:
            virtual.QoS.ack(self, delivery_tag)
            raise


def forgive_lost_acknowledgements() -> None:
    redis.Channel.QoS = ForgivingQoS
