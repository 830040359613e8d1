    Examples:
      | Formula  | Quote        | Number | Text    | Blank  |
      | =1+1     | "a"          | -1     | 東京    |        |
      | +44 20   | it's         | 007    | *bold*  | filled |
      | -x       | 5" disk      | 3.10   | _x0041_ | null   |
      | @SUM(A1) | <b>&amp;</b> | 1e3    | N/A     |        |
      | '=quoted | a\\b         | -1     | TRUE    | filled |
      | @SUM(A1) | a\\b         | 007    | 東京    | null   |
      | +44 20   | "a"          | 1e3    | TRUE    | null   |
      | =1+1     | it's         | 1e3    | _x0041_ | filled |
      | -x       | a\\b         | 1e3    | *bold*  |        |
      | '=quoted | it's         | -1     | N/A     | null   |
      | @SUM(A1) | it's         | 3.10   | TRUE    |        |
      | '=quoted | <b>&amp;</b> | 007    | _x0041_ |        |
      | '=quoted | "a"          | 3.10   | *bold*  | filled |
      | =1+1     | <b>&amp;</b> | -1     | *bold*  | null   |
      | '=quoted | 5" disk      | 1e3    | 東京    | filled |
      | +44 20   | 5" disk      | -1     | N/A     |        |
      | -x       | <b>&amp;</b> | -1     | TRUE    | filled |
      | =1+1     | 5" disk      | 007    | TRUE    | null   |
      | +44 20   | <b>&amp;</b> | 3.10   | 東京    |        |
      | @SUM(A1) | "a"          | -1     | _x0041_ | filled |
      | -x       | "a"          | 007    | N/A     |        |
      | =1+1     | a\\b         | 3.10   | N/A     | null   |
      | =1+1     | "a"          | ~-99   | 東京    |        |
      | +44 20   | it's         | ~-99   | *bold*  | filled |
      | -x       | 5" disk      | ~-99   | _x0041_ | null   |
      | +44 20   | a\\b         | 007    | _x0041_ | null   |
      | -x       | it's         | 3.10   | 東京    | filled |
      | @SUM(A1) | 5" disk      | 1e3    | *bold*  |        |
      | @SUM(A1) | <b>&amp;</b> | ~-99   | N/A     |        |
      | '=quoted | a\\b         | ~-99   | TRUE    | filled |
