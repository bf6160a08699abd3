"""What a column's heading says that it is."""

import re

_LABELS = (
    r"(?:class)?labels?|class(?:es)?|targets?|类别|类|标签|类标签?|类?标记|分类",
    r"(?:class|label|target|类别|标签|类?标记)(?:y[in]?|id|name)|y(?:label|class)",
    r"y[in]?|category|species|outcome",
)
_IDS = (
    r"(?:row|sample|point|obs|record|student|case)?(?:id|no|nr|num|index|idx)"
    r"|unnamed\d*|#|(?:样本)?(?:编号|序号)|学号|行号"
)
_COUNTERS = (
    r"|[ijkn]|row|number|samples?|points?|pt|obs|observation|example|instance|item|case"
    r"|样本点?|点|实例|样例"
)
_REMARKS = r"remarks?|notes?|comments?|description|memo|source|备注|说明|注释?"


def _key(heading: str) -> str:
    bare = re.sub(r"(?<=\w) ?\([^()]*\)$", "", heading)  # a unit or a gloss
    return re.sub(r"[\s_.:^{}()\\-]", "", bare).casefold()


def label_rank(heading: str) -> int | None:
    """0 for the surest names of a column of classes; None if it is no such name."""
    key = _key(heading)
    return next((rank for rank, names in enumerate(_LABELS) if re.fullmatch(names, key)), None)


def names_an_id(heading: str) -> bool:
    return bool(re.fullmatch(_IDS, _key(heading)) or re.search(r"(?i)[ _]id$", heading))


def may_count_rows(heading: str) -> bool:
    """A blank heading, or one that is an id only if the column does count the rows."""
    return re.fullmatch(_COUNTERS, _key(heading)) is not None


def names_remarks(heading: str) -> bool:
    return re.fullmatch(_REMARKS, _key(heading)) is not None
