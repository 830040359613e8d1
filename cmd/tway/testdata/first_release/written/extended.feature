    Examples:
      | ID     | OS      | Browser | Payment       | Gift | Minutes | Notes               | Result  | tway_added |
      | TC-001 | Windows | Firefox | card          | no   | 8       |                     | Pass    |            |
      | TC-002 | Windows | Chrome  | card          | yes  | 7       | =A1, "quoted"       | Pass    |            |
      | TC-003 | Linux   | Firefox | card          | yes  | 9       | two\nlines \| a bar | Pass    |            |
      | TC-004 | Linux   | Firefox | cash          | yes  | 2       |                     | Fail    |            |
      | TC-005 | macOS   | Chrome  | card          | no   | 5       | -1                  | Pass    |            |
      | TC-006 | Windows | Chrome  | cash          | no   | 6       |                     | Pass    |            |
      | TC-007 | Windows | Firefox | cash          | yes  | 3       |                     | Fail    |            |
      | TC-008 | Windows | Firefox | cash          | yes  | 9       |                     | Fail    |            |
      | TC-009 | macOS   | Chrome  | cash          | no   | 9       |                     | Blocked |            |
      | TC-010 | Windows | Firefox | cash          | no   | 7       |                     | Fail    |            |
      | TC-011 | macOS   | Chrome  | card          | no   | 5       |                     | Pass    |            |
      | TC-012 | Windows | Chrome  | card          | no   | 5       |                     | Pass    |            |
      | TC-013 | Linux   | Firefox | cash          | yes  | 4       |                     | Fail    |            |
      | TC-014 | Windows | Firefox | card          | no   | 5       |                     | Pass    |            |
      | TC-015 | Windows | Firefox | cash          | no   | 9       |                     | Fail    |            |
      | TC-016 | Windows | Firefox | card          | yes  | 4       |                     | Pass    |            |
      |        | macOS   | Safari  | card          | yes  |         |                     |         | yes        |
      |        | macOS   | Safari  | cash          | no   |         |                     |         | yes        |
      |        | macOS   | Safari  | ~expired card | yes  |         |                     |         | yes        |
      |        | Windows | Firefox | ~expired card | no   |         |                     |         | yes        |
      |        | Linux   | Chrome  | card          | no   |         |                     |         | yes        |
      |        | Linux   | Chrome  | ~expired card | yes  |         |                     |         | yes        |
      |        | macOS   | FF      | cash          | yes  |         |                     |         | yes        |
