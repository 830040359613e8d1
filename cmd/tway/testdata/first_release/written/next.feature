    Examples:
      | ID  | OS      | Browser | Payment | Gift | Minutes | Notes | Result | tway_added |
      |     | Windows | Firefox | cash    | no   |         |       |        | yes        |
