import json
import sqlite3
from contextlib import closing

from game.storage import schema
from game.storage.facts import MOST_KEPT, Fact, FactStore
from game.storage.files import database_path
from tests.storage.support import sql


def test_facts_from_a_time_without_the_folder_join_those_in_it(opened, home):
    earlier, _ = opened()
    FactStore(earlier).keep_greatest(Fact.LESSON, "queue", 4)
    earlier.close()
    away = home.rename(home.with_name("away"))
    home.write_text("a file where the folder should be")
    database, _ = opened()
    facts = FactStore(database)
    facts.keep_greatest(Fact.LESSON, "queue", 1)
    facts.keep_greatest(Fact.LESSON, "mud", 2)
    home.unlink()
    away.rename(home)
    assert database.flush()
    assert facts.of(Fact.LESSON) == {"queue": 4, "mud": 2}


def test_only_the_latest_files_are_kept_whatever_their_names(opened):
    facts = FactStore(opened()[0])
    names = [f"迷路\udcff{number}" for number in range(MOST_KEPT[Fact.RECENT_FILE] + 1)]
    for name in [*names[:-1], names[0], names[-1]]:
        facts.keep(Fact.RECENT_FILE, name)
    assert list(FactStore(opened()[0]).of(Fact.RECENT_FILE)) == [*names[2:-1], names[0], names[-1]]


def test_the_lists_of_the_second_schema_become_rows(opened, home):
    home.mkdir()
    lists = {
        "lessons_done": ["queue", "mud", 7],
        "lesson_scores": {"mud": 3},
        "recent_files": ["新\udcff", "old"],
        "file_choices": {"old": {"wall": "x"}},
        "tips_seen": ["walk"],
        "keys": "nonsense",
    }
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as connection:
        schema.migrate(connection, 2)
        for name, value in lists.items():
            connection.execute("INSERT INTO settings VALUES (?, ?)", [name, json.dumps(value)])
    facts = FactStore(opened()[0])
    assert facts.of(Fact.LESSON) == {"queue": None, "mud": 3}
    assert list(facts.of(Fact.RECENT_FILE)) == ["old", "新\udcff"]
    assert (facts.get(Fact.FILE_CHOICES, "old"), list(facts.of(Fact.TIP))) == ({"wall": "x"}, ["walk"])
    assert sql("SELECT name FROM settings") == [("keys",)]
