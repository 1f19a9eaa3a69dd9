import threading
import time
from itertools import count, islice

import pytest

from ottenok.parallel import batches, bursts, ordered_map


@pytest.mark.parametrize("workers", [1, 3])
def test_keeps_the_order(workers):
    assert list(ordered_map(str, range(200), workers)) == [str(n) for n in range(200)]


def test_reads_only_a_little_ahead_of_an_endless_input():
    numbers = count()
    assert list(islice(ordered_map(abs, numbers, 2), 3)) == [0, 1, 2]
    assert next(numbers) < 30


def test_works_on_several_items_at_once():
    both = threading.Barrier(2, timeout=30)
    assert sorted(ordered_map(lambda _: both.wait(), "ab", 2)) == [0, 1]


def test_results_before_a_failing_input_are_not_lost():
    def items():
        yield from range(5)
        raise ValueError("broken input")

    results = []
    with pytest.raises(ValueError, match="broken input"):
        for result in ordered_map(abs, items(), 2):
            results.append(result)
    assert results == [0, 1, 2, 3, 4]


def test_a_result_comes_while_the_input_waits_for_it():
    answered = threading.Semaphore(0)

    def questions():
        for number in range(3):
            yield number
            assert answered.acquire(timeout=30)
        raise ValueError("broken input")

    answers = []
    with pytest.raises(ValueError, match="broken input"):
        for burst in bursts(questions()):
            for answer in ordered_map(str, burst, 2):
                answers.append(answer)
                answered.release()
    assert answers == ["0", "1", "2"]


def test_bursts_keep_every_item():
    assert [item for burst in bursts(range(500)) for item in burst] == [*range(500)]


def test_batches_start_small_and_keep_the_items_before_a_bad_one(monkeypatch):
    monkeypatch.setattr("ottenok.parallel.monotonic", lambda: 0)

    def items():
        yield from range(13)
        raise ValueError("broken input")

    found = []
    with pytest.raises(ValueError, match="broken input"):
        found.extend(batches(items(), lambda _: 1, 4))
    assert found == [[0], [1, 2], [3, 4, 5, 6], [7, 8, 9, 10], [11, 12]]


def test_a_slow_inputs_items_do_not_wait_for_a_full_batch():
    slow = (time.sleep(0.06) or number for number in range(4))
    assert list(batches(slow, lambda _: 1, 100)) == [[0], [1], [2], [3]]
