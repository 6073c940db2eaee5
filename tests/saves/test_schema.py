from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import pytest

from simplex.core.records import Amount, Between, Longest, Name, Record, Repeated, Stored, Written, per_record
from simplex.core.schema import from_data, to_data
from simplex.errors import SimplexError


@dataclass(frozen=True)
class Coin(Written):
    worth: int

    @classmethod
    def read(cls, text):
        return cls(int(text.removesuffix("gp")))

    def __str__(self):
        return f"{self.worth}gp"


@dataclass(frozen=True, kw_only=True)
class Item(Stored):
    name: Name
    kind: Literal["melee", "anti_magic"] = "melee"
    rank: Annotated[int, Between(1, 9)] = 1
    price: Coin | None = None


@dataclass(frozen=True, kw_only=True)
class Pack(Record):
    worn: bool = True
    life: Amount | None = None
    items: Annotated[tuple[Item, ...], Longest(2)] = ()


def test_a_record_survives_with_fields_we_do_not_know():
    data = {"name": "Ilse", "life": 3, "items": [{"name": "Axe", "price": "3gp", "rune": [1]}], "unknown": 7}
    assert to_data(from_data(data, Pack)) == data


@dataclass(frozen=True, kw_only=True)
class Seat(Repeated):
    taken: bool = False


@pytest.mark.parametrize("wrong", [1, 1.0, [True]])
def test_a_record_that_was_read_before_does_not_let_a_like_but_malformed_one_through(wrong):
    assert from_data({"taken": True}, Seat) is from_data({"taken": True}, Seat)
    with pytest.raises(SimplexError, match="taken: expected true or false"):
        from_data({"taken": wrong}, Seat)


def test_case_and_spacing_do_not_matter():
    pack = from_data({"Name": " Ilse  Marrow", "ITEMS": [{"name": "x", "kind": "Anti-Magic"}]}, Pack)
    assert pack == Pack(name="Ilse Marrow", items=(Item(name="x", kind="anti_magic"),))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"worn": "false"}, 'worn: expected true or false, not "false"'),
        ({"life": True}, "life: expected a whole number"),
        ({"life": 10**6}, "life: expected a number from -9,999 to 9,999"),
        ({"name": 5}, "name: expected text"),
        ({"name": "x" * 201}, "name: at most 200 characters"),
        ({"items": "axe"}, "items: expected a list"),
        ({"items": [{}] * 3}, "items: at most 2 entries"),
        ({"items": [{}]}, "items[0].name: this field is needed"),
        ({"items": [3]}, "items[0]: expected named fields"),
        ({"items": [{"name": "x", "rank": 0}]}, "items[0].rank: expected a number from 1 to 9"),
        ({"items": [{"name": "x", "kind": "gun"}]}, "items[0].kind: expected one of melee, anti_magic"),
        ({"name": "a", "Name": "b"}, "name is given twice"),
    ],
)
def test_a_malformed_value_is_refused_by_its_field(data, message):
    with pytest.raises(SimplexError) as refusal:
        from_data(data, Pack)
    assert str(refusal.value).startswith(message)


def test_a_changed_copy_keeps_every_field_and_nothing_that_was_cached():
    @dataclass(frozen=True, kw_only=True)
    class Priced(Item):
        @cached_property
        def price_in_silver(self):
            return 10 * self.rank

    tripled = per_record(lambda item: 3 * item.rank)
    item = Priced(name="Axe", rank=2)
    assert (item.price_in_silver, tripled(item)) == (20, 6)
    copy = item.but(rank=5)
    assert (copy, copy.price_in_silver, tripled(copy)) == (Priced(name="Axe", rank=5), 50, 15)
    with pytest.raises(TypeError, match="weight"):
        item.but(weight=1)
