    Examples:
      | step 1  | step 2  | step 3  | step 4  | step 5  |
      | logout  | =search | login   | pay     | add     |
      | login   | add     | logout  | pay     | =search |
      | add     | =search | login   | pay     | logout  |
      | =search | logout  | add     | login   | pay     |
      | login   | pay     | =search | add     | logout  |
      | login   | pay     | logout  | add     | =search |
      | add     | logout  | login   | =search | pay     |
