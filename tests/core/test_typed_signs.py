"""A phone's keyboard, or a formula copied from a lesson, gives signs that Python refuses."""

import pytest

from cutline.cell.faults import fault_from


def hint(code):
    with pytest.raises(SyntaxError) as raised:
        compile(code, "<cell>", "exec")
    return fault_from(raised.value, code).hint


@pytest.mark.parametrize("code", ["1 ÷ 2", "4 × 2", "print(“a”)", "3 \N{MINUS SIGN} 1"])
def test_the_hint_names_the_signs_to_type(code):
    assert "* for ×, / for ÷" in hint(code)


def test_other_faults_of_syntax_get_no_such_hint():
    assert hint("1 +") == ""
