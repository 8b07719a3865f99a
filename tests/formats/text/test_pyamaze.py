import pytest

import game

SAVED = '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(2, 1)",1,0,0,0\n"(1, 2)",0,1,0,1\n"(2, 2)",0,1,1,0\n'
QUOTED = '"cell","E","W","N","S"\n"(1, 1)","1","0","0","0"\n"(2, 1)","1","0","0","0"\n'
QUOTED += '"(1, 2)","0","1","0","1"\n"(2, 2)","0","1","1","0"\n'


REORDERED = (
    'id,N,S,E,W,cell\n0,0,0,1.0,0,"(1, 1)"\n1,0,0,1,0,"(2, 1)"\n2,0,1,0,1,"(1, 2)"\n3,1,0,0,1,"(2, 2)"\n'
)


@pytest.mark.parametrize(
    "text", [SAVED, QUOTED, REORDERED, SAVED.upper(), SAVED.lower(), SAVED.replace(",", ", ")]
)
def test_it_opens_however_a_spreadsheet_saved_it(text):
    assert str(game.load(text.encode())).split() == ["#####", "#G..#", "###.#", "#..S#", "#####"]
