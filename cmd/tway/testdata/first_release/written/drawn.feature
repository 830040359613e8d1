    Examples:
      | OS      | Browser | Payment       | Gift |
      | Windows | Firefox | card          | no   |
      | Linux   | Chrome  | cash          | no   |
      | Windows | Chrome  | card          | yes  |
      | macOS   | FF      | ~expired card | yes  |
      | Linux   | Firefox | ~expired card | no   |
      | Linux   | Chrome  | ~expired card | yes  |
      | macOS   | FF      | card          | no   |
      | macOS   | Safari  | card          | no   |
