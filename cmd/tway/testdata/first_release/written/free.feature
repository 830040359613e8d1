    Examples:
      | OS      | Browser | Payment       | Gift | tway_free |
      | Windows | Chrome  | card          | yes  |           |
      | Windows | Firefox | cash          | no   |           |
      | macOS   | Chrome  | cash          | yes  |           |
      | macOS   | FF      | card          | no   | Gift      |
      | Linux   | Chrome  | card          | no   |           |
      | Linux   | Firefox | cash          | yes  |           |
      | macOS   | Safari  | cash          | no   |           |
      | macOS   | Safari  | ~expired card | yes  |           |
      | Windows | FF      | ~expired card | no   |           |
      | macOS   | Safari  | card          | yes  |           |
      | Linux   | Chrome  | ~expired card | yes  | Gift      |
