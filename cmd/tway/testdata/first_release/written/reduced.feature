    Examples:
      | ID     | OS      | Browser | Payment | Gift | Minutes | Notes               | Result |
      | TC-001 | Windows | Firefox | card    | no   | 8       |                     | Pass   |
      | TC-002 | Windows | Chrome  | card    | yes  | 7       | =A1, "quoted"       | Pass   |
      | TC-003 | Linux   | Firefox | card    | yes  | 9       | two\nlines \| a bar | Pass   |
      | TC-004 | Linux   | Firefox | cash    | yes  | 2       |                     | Fail   |
      | TC-005 | macOS   | Chrome  | card    | no   | 5       | -1                  | Pass   |
      | TC-006 | Windows | Chrome  | cash    | no   | 6       |                     | Pass   |
